#!/usr/bin/env python3
"""Which go is in use, and what its variables and go.mod make it build. go itself is the judge."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

from project import GOOD, INLENS, MODULE, Project, Server, main

GO = shutil.which("go")
WITH_GO = Path(__file__).parent.parent / "with_go"
GUARDED = GOOD + "\nfunc G() int {\n\treturn F() //gcassert:inline\n}\n"


class Toolchain(Project):
    def doctor(self, **options):
        return json.loads(self.inlens("doctor", "--format=json", **options).stdout)

    def test_a_shim_is_asked_for_its_root_and_module_cache(self):
        self.write({"../shims/go": f"#!/bin/sh\nGOMODCACHE=/cache exec '{GO}' \"$@\"\n"})
        found = self.doctor(PATH=f"{self.outside}/shims", GOMODCACHE="", GOROOT="")
        self.assertEqual(found["goroot"], self.go("env", "GOROOT").stdout.strip())
        self.assertEqual(found["moduleCache"], "/cache")

    def test_an_untrusted_workspace_chooses_no_program(self):
        log = self.outside / "log"
        script = f"#!/bin/sh\necho \"${{0##*/}} $PWD\" >>'{log}'\nexec '{GO}' \"$@\"\n"
        self.write({"../shims/go": script, "../shims/go1.99.0": script, "a.go": GOOD})
        self.write({"go.mod": MODULE + "toolchain go1.99.0\n"})
        variables = {"PATH": f"{self.outside}/shims", "GOTOOLCHAIN": "path"}
        with Server([INLENS], self.root, {"untrusted": True}, variables) as server:
            server.open(self.root / "a.go", GOOD)
            server.diagnostics(self.root / "a.go")
        self.assertEqual(set(log.read_text().splitlines()), {"go /"})

    def test_a_pinned_toolchain_on_the_path_gives_its_own_cost(self):
        older = self.start(WITH_GO, "1.25", "go", "env", "GOROOT", "GOVERSION").stdout.split()
        self.write({f"../bin/{older[1]}": f"#!/bin/sh\nexec '{older[0]}/bin/go' \"$@\"\n"})
        self.write({"a.go": "package m\n\nfunc F(s []int) []int { return s[0:len(s)] }\n"})
        costs = set()
        for choice in ("local", older[1]):
            self.variables |= {
                "GOTOOLCHAIN": choice,
                "PATH": f"{os.environ['PATH']}:{self.outside}/bin",
            }
            (cost,) = re.findall(r"F with cost \d+", self.go("build", "-gcflags=-m=2").stderr)
            self.expect(self.inlens("inline", "--format=gc"), 0, cost)
            costs.add(cost)
        self.assertEqual(len(costs), 2)

    def test_a_missing_toolchain_is_not_stood_in_for(self):
        self.write({"a.go": GUARDED})
        self.variables["GOTOOLCHAIN"] = "go1.22.1"
        self.write({"go.mod": "module m\n\ngo 1.22\n"})
        self.expect(self.inlens("inline"), 0, "~2/80", "go1.22.1, which is not installed")
        self.expect(self.inlens("check", "--strict"), 1, "is not checked")
        self.expect(self.inlens("verify"), 2, "go1.22.1")

    def test_a_run_has_one_note_on_the_toolchain(self):
        self.write({"go.mod": "module m\n\ngo 1.22\n", "a/a.go": GOOD, "b/b.go": GOOD})
        for engine in ("auto", "native"):
            done = self.inlens("check", f"--engine={engine}", "./...", GOTOOLCHAIN="go1.22.1")
            self.assertEqual(done.stderr.count("go1.22.1, which is not installed"), 1)

    def test_a_signal_leaves_no_temporary_files(self):
        started = self.outside / "started"
        self.write(
            {"../go/bin/go": f"#!/bin/sh\ntouch \"$TMPDIR/x\" '{started}'\nexec sleep 600\n"}
        )
        self.write({"../go/src/runtime/r.go": "", "../go/VERSION": "go1.26.3\n", "a.go": GOOD})
        folder = self.outside / "tmp"
        folder.mkdir()
        variables = {**os.environ, "GOROOT": f"{self.outside}/go", "TMPDIR": str(folder)}
        for number in (signal.SIGTERM, signal.SIGKILL):
            started.unlink(missing_ok=True)
            with subprocess.Popen(
                [INLENS, "verify"], cwd=self.root, env=variables, start_new_session=True
            ) as run:
                self.wait_until(started.exists)
                self.assertTrue(any(folder.iterdir()))
                os.killpg(run.pid, number)
            self.wait_until(lambda: not any(folder.iterdir()))

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)


class Flags(Project):
    def test_flags_that_would_hide_the_remarks(self):
        self.write({"a.go": GUARDED})
        for flags in ("-trimpath", f"-gcflags=-trimpath={self.outside}", "-n", "-gcflags=-m=1"):
            with self.subTest(flags):
                self.expect(self.inlens("verify", GOFLAGS=flags), 0, "functions 2, calls 1")

    def test_compiler_flags_go_where_their_patterns_say(self):
        self.write({"a/a.go": GUARDED, "b/b.go": GUARDED})
        for flags, folder, broken in (
            ("-gcflags=./...=-l", ".", ["a", "b"]),
            ("-gcflags=m/b=-l", ".", ["b"]),
            ("-gcflags=.=-l", "a", ["a"]),
            ("-gcflags=-l '-gcflags=./a=-B -N=0'", ".", ["b"]),
        ):
            done = self.inlens("check", "--format=json", "m/...", folder=folder, GOFLAGS=flags)
            found = [Path(f["path"]).stem for f in json.loads(done.stdout)["findings"]]
            self.assertEqual(found, broken, flags)

    def test_flags_and_variables_that_choose_files(self):
        self.write({"t.go": "//go:build foo || fips140v1.0\n\npackage m\n\nfunc G() {}\n"})
        self.write({"u.go": "package m\n\nvar _ = G\n", "../g.txt": "package m\n\nfunc G() {}\n"})
        self.write({"../o.json": json.dumps({"Replace": {"g.go": "../g.txt"}})})
        self.expect(self.inlens("check"), 1)
        for flags in ("-v\n-tags=foo", "-v\t-tags=foo", "-overlay=../o.json"):
            self.expect(self.go("build", GOFLAGS=flags), 0)
            self.expect(self.inlens("check", GOFLAGS=flags), 0)
            self.expect(self.inlens("verify", GOFLAGS=flags), 0, "functions 1")
        self.expect(self.inlens("check", GOFLAGS="-overlay=none.json"), 2, "none.json")
        done = self.inlens("check", "--engine=native", GOFIPS140="v1.0.0")
        self.expect(done, 0, "estimates, as GOFIPS140")

    def test_verify_takes_in_tests(self):
        self.write({"a.go": GOOD, "a_test.go": "package l\n\nfunc g() int { return F() }\n"})
        self.write(
            {"x_test.go": 'package l_test\n\nimport l "m"\n\nfunc h() int { return l.F() }\n'}
        )
        self.expect(self.inlens("verify"), 0, "functions 1, calls 0")
        self.expect(self.inlens("verify", "--tests"), 0, "functions 3, calls 2")
        self.expect(self.inlens("verify", "--tests", GOFLAGS="-gcflags=-l"), 1, "x_test.go")

    def test_verify_takes_in_the_instances_that_tests_bring_about(self):
        library = "func one() int { return 1 }\n\nfunc G[T any](T) int { return one() }\n"
        user = 'package l\n\nimport "m/k"\n\nfunc f() int { return k.G(1) + G(1) }\n'
        method = "\ntype B[T any] struct{}\n\nfunc (B[T]) m() {}\n\nvar _ B[int]\n"
        external = 'package l_test\n\nimport l "m"\n\nfunc h() int { return l.G("") }\n'
        self.write({"a.go": f"package l\n\n{library}", "k/k.go": f"package k\n\n{library}"})
        self.write({"a_test.go": user + method, "x_test.go": external})
        self.expect(self.inlens("verify", "--tests"), 0, "functions 5")

    def test_remarks_stay_with_their_file_among_namesakes(self):
        self.write({"a.go": "package l\n\nfunc New[T any]() *T { return new(T) }\n"})
        guarded = 'package k\nimport l "m"\nfunc F() { _ = new(int) } //gcassert:noescape\n'
        self.write({"k/a.go": guarded + "var P = l.New[int]\n"})
        self.expect(self.go("build", "-gcflags=-m=2", folder="k"), 0)
        self.expect(self.inlens("verify", folder="k"), 0, "functions 1")
        self.expect(self.inlens("check", "--strict", "--engine=compiler", folder="k"), 0)


class Modules(Project):
    def agree(self, builds, *phrases, folder="."):
        self.assertEqual(self.go("build", folder=folder).returncode == 0, builds)
        self.expect(self.inlens("check", folder=folder), 0 if builds else 2, *phrases)

    def module(self, folder, path, *required):
        lines = "".join(f"require x.com/{name}\n" for name in required)
        self.write({f"{folder}/go.mod": f"module {path}\n\ngo 1.24\n{lines}"})

    def test_a_workspace_follows_a_raised_version(self):
        folders = {
            "a v1.0.0": "a0",
            "a v1.1.0": "a1",
            "c v1.0.0": "c",
            "e v1.0.0": "e0",
            "e v1.1.0": "e1",
        }
        rules = "".join(f"replace x.com/{name} => ./{to}\n" for name, to in folders.items())
        self.write({"go.work": f"go 1.24\nuse ./m1\nuse ./m2\n{rules}"})
        for name, folder in folders.items():
            self.module(folder, f"x.com/{name[0]}")
        self.module("a1", "x.com/a", "c v1.0.0")
        self.module("c", "x.com/c", "e v1.1.0")
        self.module("m2", "m2", "a v1.1.0")
        self.write(
            {"e0/e.go": "package e\n\nvar Old int\n", "e1/e.go": "package e\n\nvar New int\n"}
        )
        for version, name in (("v1.0.0", "New"), ("v1.1.0", "Old")):
            self.module("m1", "m1", f"a {version}", "e v1.0.0")
            self.write({"m1/a.go": f'package m\n\nimport "x.com/e"\n\nvar _ = e.{name}\n'})
            self.agree(True, folder="m1")

    def test_a_stale_vendor_folder(self):
        required = MODULE + "require x.com/l v1.0.0\nreplace x.com/l => ./l\n"
        self.write({"go.mod": required, "a.go": 'package m\n\nimport _ "x.com/l"\n'})
        self.write({"l/go.mod": "module x.com/l\n", "l/l.go": GOOD})
        self.expect(self.go("mod", "vendor"), 0)
        self.agree(True)
        for text in (
            required.replace("v1.0.0", "v1.1.0"),
            required.replace("./l", "./other"),
            required.replace("replace", "//"),
            required.replace("require", "//"),
            required + "replace x.com/k => ./l\n",
        ):
            self.write({"go.mod": text})
            self.agree(False, "go mod vendor")

    def test_the_tests_of_a_downloaded_module_are_left_out(self):
        cached = "../cache/x.com/l@v1.0.0"
        self.variables["GOMODCACHE"] = f"{self.outside}/cache"
        self.write({"go.mod": MODULE + "require x.com/l v1.0.0\n"})
        self.write({f"{cached}/go.mod": "module x.com/l\n", f"{cached}/l.go": GOOD})
        self.write({f"{cached}/l_test.go": 'package l\n\nimport _ "x.com/unlisted"\n'})
        self.expect(self.inlens("check", "x.com/l"), 0)
        self.expect(self.inlens("check", f"{cached}/l_test.go"), 1, "x.com/unlisted")

    def test_a_test_file_of_another_package(self):
        self.write({"a.go": GOOD})
        for name, builds in (
            ("l", True),
            ("l_test", True),
            ("other", False),
            ("other_test", False),
        ):
            self.write({"a_test.go": f"package {name}\n"})
            self.agree(builds)


if __name__ == "__main__":
    main()
