"""RUN lines against lit, and directives against FileCheck."""

import random
import re
import tempfile
import unittest
from pathlib import Path

from modules import Generator, conceal
from project import Project, line_of, run
from tools import SCALE, SEED, SEPARATOR

RUN = "inlens.runTest"
BODY = """
// CHECK: return
// WRONG: nowhere
// BAD: error: custom op
// ORDER: one
// ORDER-NEXT: two
// ORDER-NEXT: three
// VAL: 100% a b
func.func @f() { return }
"""
CONFIGURATION = """
import lit.formats
config.name = "cases"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
"""
# A broken bar separates RUN lines here. The last of them is the one that is asked for.
SCRIPTS = [
    "mlir-opt %s | FileCheck %s",
    "mlir-opt %s | FileCheck %s --check-prefix WRONG",
    "mlir-opt < %s | not FileCheck %s --check-prefix=WRONG",
    "mlir-opt %s \\ ¦ | FileCheck \\ ¦ %s",
    "false | true",
    "not true",
    "not not true",
    "true && false",
    "false || true",
    "false && true || true",
    "true || false && false",
    "false; true",
    "true; false",
    "echo wrong | not mlir-opt 2>&1 | FileCheck %s --check-prefix=BAD",
    "echo wrong | not mlir-opt | FileCheck %s --check-prefix=BAD",
    "echo wrong | not mlir-opt 2> %t ¦ FileCheck %s --check-prefix=BAD < %t",
    "sh -c 'echo one; echo two >&2; echo three' 2>&1 | FileCheck %s --check-prefix=ORDER",
    "echo one > %t.a ¦ echo two >> %t.a ¦ echo three >> %t.a && FileCheck %s "
    "--check-prefix=ORDER --input-file %t.a",
    "mlir-opt %s -o relative.out ¦ FileCheck %s < relative.out",
    "mlir-opt %s > /dev/null | FileCheck %s",
    "env 'A=a b' printenv A | sed 's/^/100%% /' | FileCheck %s --check-prefix=VAL",
    "not sh -c 'kill -9 $$'",
    "not --crash sh -c 'kill -9 $$'",
    "not --crash false",
    "cat %S/lit.cfg.py | grep -q suffixes",
]


class RunLines(unittest.TestCase):
    def test_outcomes_are_those_of_lit(self):
        project = Project(self)
        (project.root / "lit.cfg.py").write_text(CONFIGURATION)
        texts = ["".join(f"// RUN: {line}\n" for line in s.split(" ¦ ")) + BODY for s in SCRIPTS]
        texts += ["// DEFINE: %{c} = FileCheck %s\n// OFF-RUN: mlir-opt %s | %{c}\n" + BODY]
        with tempfile.TemporaryDirectory() as name:  # lit cannot have a space in a path
            Path(name, "lit.cfg.py").write_text(CONFIGURATION)
            for number, text in enumerate(texts):
                Path(name, f"{number}.mlir").write_text(text)
            report = run("lit", "-j1", name).stdout
        wanted = {int(n): word for word, n in re.findall(r"(PASS|FAIL): cases :: (\d+)", report)}
        self.assertGreater(min(list(wanted.values()).count(w) for w in ("PASS", "FAIL")), 8)
        for number, text in enumerate(texts):
            project.open(text.replace("\n", "\r\n") if number % 2 else text)
            if number % 3 == 0:
                project.save()
            outcome = project.command(RUN, text[: text.rindex("RUN:")].count("\n") + 1)
            self.assertEqual(outcome[:4].upper(), wanted[number], f"{outcome}\n{text}")

    def test_refuses_what_it_cannot_run_faithfully(self):
        project = Project(self)
        for line, reason in {
            "not no-such-opt %s": "no-such-opt is neither on PATH",
            "not ./no-such-opt": "cannot find no-such-opt",
            "true %shlibext": "only lit knows what %shlibext",
            "%if a %{ true %}": "only lit knows what %if",
            "true $(false)": "a command's output",
            'true "$HOME"': "a variable",
            "not cat *.mlir": "match a pattern",
            "cd %S && true": "uses cd",
            "true &": "needs a shell",
            "true 'a": "quote is never closed",
            "true |": "command is missing",
            "true \\": "ends in a backslash",
            "echo a > /dev/stdout": "redirects to or from /dev/stdout",
            "not yes": "printed more than 64 MB",
        }.items():
            project.open(f"// RUN: {line}\n")
            self.assertRegex(project.command(RUN, 1), "^refused: .*" + re.escape(reason))
            self.assertEqual(project.ask("codeLens", 0)[0]["command"]["title"], "run")

    def test_runs_nothing_without_trust(self):
        project = Project(self, untrusted=True)
        project.open("// RUN: touch %S/ran | FileCheck %s\n")
        self.assertEqual(project.ask("codeLens", 0), [])
        self.assertEqual(project.ask("codeAction", 5), [])
        for command in (RUN, "inlens.writeChecks"):
            self.assertIn("untrusted", project.command(command, 1))
        self.assertFalse((project.root / "ran").exists())

    def test_takes_the_options_of_filecheck_from_the_configuration(self):
        project = Project(self)
        project.open(
            "// RUN: echo a b a | FileCheck %s\n"
            "// CHECK: [[X:a]]\n// CHECK-LABEL: b\n// CHECK: [[X]]\n"
        )
        self.assertEqual(project.command(RUN, 1), "passed\n")
        setting = "config.environment['FILECHECK_OPTS'] = '-enable-var-scope'\n"
        (project.root / "lit.cfg.py").write_text(setting)
        self.assertRegex(project.command(RUN, 1), "^failed at line 4: undefined variable: X")

    def test_a_run_can_be_cancelled(self):
        project = Project(self)
        project.open("// RUN: sleep 600\n")
        at = {"line": 0, "character": 3}
        place = {"uri": project.URI, "range": {"start": at, "end": at}}
        project.notify("workspace/executeCommand", {"command": RUN, "arguments": [place]}, id=2)
        self.assertIn("still running", project.command(RUN, 1))
        project.notify("$/cancelRequest", {"id": 2})
        while (message := project.receive()).get("id") != 2:
            pass
        self.assertIn("cancelled", message["error"]["message"])


def random_directives(rng):
    """Each matches a line `a` of the input, or excludes what is never there."""
    lines = []
    for _ in range(rng.randint(2, 7)):
        prefix, name = rng.choice(["CHECK", "CHECK", "MORE", "OFF"]), rng.choice(["A", "B", "$C"])
        use, definition = f"[[{name}]]", f"[[{name}:[a]]]"
        lines.append(
            f"// {prefix}"
            + rng.choice(
                [
                    *(f"{kind}: {part}" for kind in ("", "-DAG") for part in (use, definition)),
                    f": {definition}",
                    f"-NOT: z{use}",
                    f"-NOT{{LITERAL}}: {use}",
                    f"-NOT: {{{{z{use}}}}}".replace("$", ""),
                    "-LABEL: label",
                    f"-OFF: COM: CHECK: {use}",
                ]
            )
        )
    return "// CHECK: a\n// MORE: a\n" + "\n".join(lines) + "\n"


class Directives(unittest.TestCase):
    def test_undefined_variables_are_those_of_filecheck(self):
        rng, project, failures = random.Random(SEED), Project(self), 0
        for _ in range(80 * SCALE):
            options = rng.sample(["--enable-var-scope", "-DB=a", "--check-prefixes=CHECK,MORE"], 2)
            project.open(f"// RUN: FileCheck %s {' '.join(options)}\n" + random_directives(rng))
            project.save()
            given = ("a\n" * 12 + "label\n") * 9
            done = run("FileCheck", project.root / "a.mlir", *options, input=given)
            wanted = re.findall(r"a\.mlir:(\d+):\d+: error: undefined variable", done.stderr)
            got = [str(line_of(diagnostic)) for diagnostic in project.published]
            # FileCheck goes no further than the first in a block, so the rest follow from that.
            self.assertLessEqual(set(wanted[:1]), set(got), project.text)
            self.assertEqual(bool(got), done.returncode != 0, project.text + done.stderr)
            failures += bool(got)
        self.assertTrue(10 * SCALE < failures < 70 * SCALE, failures)

    def test_malformed_patterns_are_those_of_filecheck(self):
        project = Project(self)
        for pattern in [
            *(": [[1, 2]]", ": [[X:.*] a", ": {{a", ":", "-LABEL: [[X:1]]", ": [[#N]]"),
            *(": [[[X:.]], 2]]", ": {{\\[\\[}}1", ": [[#%u,N:]], [[#M:]]", ": [[#@LINE-1]]"),
            *("{LITERAL}: [[1, 2]]", ": [[X:[[:digit:]]+]]", ": [[#add(0x1, 1)]]"),
        ]:
            project.open(f"// RUN: FileCheck %s\n// CHECK{pattern}\n")
            project.save()
            done = run("FileCheck", project.root / "a.mlir", input="[[1, 2]]\n")
            self.assertEqual(bool(project.published), done.returncode != 0, pattern + done.stderr)


AWKWARD = """\
#map = affine_map<(d0) -> (d0 + 1)>
memref.global @g : memref<1x2xi32> = dense<[[1, 2]]>
module @inner {
  // CHECK: stale
  func.func @f(%i: index, %c: i1) -> index attributes {a = "RUN: {{[[", b = [{c = [[]]}]} {
    %m = arith.constant -1 : index // CHECK-NOT: arith
    %r:2 = scf.if %c -> (index, index) {
      %x = affine.apply #map(%i)
      scf.yield %x, %x : index, index
    } else {
      %x = arith.divsi %m, %i : index
      scf.yield %x, %x : index, index
    }
    cf.br ^end(%r#1 : index)
  ^end(%e: index):
    return %e : index
  }
}
"""


class WrittenChecks(unittest.TestCase):
    def write(self, project, line):
        self.assertIsNone(project.command("inlens.writeChecks", line))
        project.open(project.edited(project.edit))
        project.save()

    def check(self, project, output):
        return run("FileCheck", "--enable-var-scope", project.root / "a.mlir", input=output)

    def test_they_pass_on_the_output_and_on_no_other(self):
        project, generator = Project(self), Generator(random.Random(SEED))
        modules = SEPARATOR.join([AWKWARD, *(generator.module() for _ in range(3 * SCALE))])
        for option in ("--cse", "--inline", "--mlir-print-op-generic", "--mlir-print-debuginfo"):
            tool = ["mlir-opt", "--split-input-file", "--allow-unregistered-dialect", option]
            text = f"// RUN: {' '.join(tool)} < %s | FileCheck %s\n{conceal(modules)}"
            project.open(text.replace("\n", "\r\n") if option == "--cse" else text)
            output = run(*tool, input=project.text).stdout
            self.write(project, 1)
            done = self.check(project, output)
            self.assertEqual(done.returncode, 0, done.stderr[:1000])
            self.assertEqual(project.text.count("RUN:"), 2)
            self.assertIn(project.text.count("\r\n"), (0, project.text.count("\n")))
            self.assertEqual(self.check(project, output.replace("%arg", "%other")).returncode, 0)
            swapped = re.sub(r"(divsi\W+)(%[\w-]+), (%[\w-]+)", r"\1\3, \2", output, count=1)
            self.assertEqual(self.check(project, swapped).returncode, 1)

    def test_for_one_function(self):
        project = Project(self)
        first = "// CHECK-LABEL: @f\nfunc.func @f() { return }\n"
        second = "func.func @g(%a: i32) -> i32 {\n  return %a : i32\n}\n"
        project.open(f"// RUN: mlir-opt %s | FileCheck %s\n{first}{second}")
        self.assertEqual(project.ask("codeAction", project.text.index("func.func @f")), [])
        (action,) = project.ask("codeAction", project.text.index("func.func @g"))
        self.assertEqual(action["title"], "Write CHECK lines for @g from the output")
        self.write(project, 4)
        self.assertRegex(project.text, re.escape(first) + r"// CHECK-LABEL: +func.func @g\(\n")
        self.assertTrue(project.text.endswith("}\n" + second))
        self.assertEqual(project.command(RUN, 1), "passed\n")

    def test_none_from_a_tool_that_fails(self):
        project = Project(self)
        project.open("// RUN: mlir-opt %s | FileCheck %s\nwrong.op\n")
        self.assertRegex(project.command("inlens.writeChecks", 1), "^refused: .*failed at line 2")
        self.assertIsNone(project.edit)
