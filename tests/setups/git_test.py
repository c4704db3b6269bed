#!/usr/bin/env python3
"""diff and SARIF wherever a project lies in its repository, and however it is reached."""

import json

from project import BAD, GOOD, INLENS, MODULE, Project, main

WORSE = "F is no longer inlinable"


class Repository(Project):
    def setUp(self):
        super().setUp()
        (self.root / "go.mod").unlink()
        self.write({"svc/go.mod": MODULE, "svc/a.go": GOOD})
        self.git("init")
        self.commit()

    def commit(self):
        self.git("add", "-A")
        self.expect(self.git("commit", "-m", "state"), 0)

    def test_a_hook_sees_the_change_in_either_work_tree(self):
        self.git("worktree", "add", "../tree")
        self.write({".git/hooks/pre-commit": f"#!/bin/sh\ncd svc && '{INLENS}' diff HEAD ./...\n"})
        for tree in (".", "../tree"):
            self.write({f"{tree}/svc/a.go": BAD})
            self.expect(self.git("commit", "-am", "worse", folder=tree), 1, WORSE)

    def test_a_repository_that_variables_name(self):
        (self.root / ".git").rename(self.outside / "bare")
        self.write({"svc/a.go": BAD})
        named = {"GIT_DIR": str(self.outside / "bare"), "GIT_WORK_TREE": str(self.root)}
        self.expect(self.inlens("diff", "HEAD", folder="svc", **named), 1, WORSE)

    def test_links_to_the_working_folder_and_to_a_target(self):
        (self.outside / "whole").symlink_to(self.root)
        (self.outside / "part").symlink_to(self.root / "svc")
        self.write({"svc/a.go": BAD})
        for folder in ("../whole/svc", "../part"):
            self.expect(self.inlens("diff", "HEAD", folder=folder), 1, WORSE)
            self.expect(self.inlens("diff", "HEAD", folder), 1, WORSE)
            self.expect(self.inlens("diff", "HEAD", f"{folder}/a.go"), 1, WORSE)

    def test_a_source_file_that_is_a_link(self):
        self.write({"one/a.go": GOOD, "two/a.go": BAD})
        link = self.root / "svc/a.go"
        link.unlink()
        link.symlink_to("../one/a.go")
        self.commit()
        self.write({"one/a.go": BAD})
        self.expect(self.inlens("diff", "HEAD", folder="svc"), 1, WORSE)
        self.write({"one/a.go": GOOD})
        link.unlink()
        link.symlink_to("../two/a.go")
        self.expect(self.inlens("diff", "HEAD", folder="svc"), 1, WORSE)

    def test_a_target_outside_the_repository_is_refused(self):
        self.write({"../other/go.mod": MODULE, "../other/a.go": BAD})
        self.expect(self.inlens("diff", "HEAD", "../other"), 2, "outside the repository")

    def test_a_module_that_only_the_old_side_needs(self):
        user = 'package m\n\nimport "x.com/l"\n\nfunc U() int { return l.F() }\n'
        outer = 'package o\n\nimport "m"\n\nvar _ = m.U\n'
        self.write({"svc/a.go": user, "svc/o/o.go": outer})
        self.write({"svc/go.mod": MODULE + "require x.com/l v1.0.0\n"})
        self.commit()
        self.write({"svc/go.mod": MODULE + "require x.com/l v1.1.0\nreplace x.com/l => ./l\n"})
        self.write({"svc/l/go.mod": "module x.com/l\n", "svc/l/a.go": BAD})
        for target in (".", "./o", "x.com/l"):
            done = self.inlens("diff", "HEAD", target, folder="svc")
            self.expect(done, 2, "go mod download x.com/l@v1.0.0")
            self.assertEqual(done.stdout, "")

    def test_old_errors_are_not_called_no_change(self):
        self.write({"svc/a.go": GOOD.replace("1", "nothing")})
        self.commit()
        self.write({"svc/a.go": BAD})
        self.expect(self.inlens("diff", "HEAD", folder="svc"), 0, "that could be compared")

    def test_sarif_has_what_github_requires(self):
        self.write({"svc/a.go": 'package m\n\nvar _, _ = "😀", größe\n'})
        (self.outside / "part").symlink_to(self.root / "svc")
        for folder in ("svc", "../part"):
            (run,) = json.loads(self.inlens("check", "--format=sarif", folder=folder).stdout)[
                "runs"
            ]
            (rule,), (result,) = run["tool"]["driver"]["rules"], run["results"]
            for key in ("shortDescription", "fullDescription", "help"):
                self.assertTrue(rule[key]["text"])
            region = {"startLine": 3, "startColumn": 18, "endLine": 3, "endColumn": 23}
            self.assertEqual(
                result["locations"][0]["physicalLocation"],
                {"artifactLocation": {"uri": "svc/a.go"}, "region": region},
            )

    def test_sarif_says_that_a_run_was_incomplete(self):
        done = self.inlens("check", "--format=sarif", "./nowhere", folder="svc")
        (run,) = json.loads(done.stdout)["runs"]
        self.assertEqual(run["invocations"], [{"executionSuccessful": False}])


if __name__ == "__main__":
    main()
