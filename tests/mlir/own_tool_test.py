"""What the project's own tool adds: its errors, its types and its verdicts."""

import random
import re
import unittest

from modules import Generator, conceal, reveal
from project import LLVM, Project, line_of, run
from tools import SCALE, SEED, SEPARATOR, inlens, mlir_opt

# Only the dialect's verifier knows that this is wrong.
WRONG = "func.func @f(%a: f32) {\n  %0 = arith.addi %a, %a : f32 loc(unknown)\n  return\n}\n"
TYPED = """\
func.func @f(%t: tensor<4x?xi5>, %n: index) {
  %size = tensor.dim %t, %n : tensor<4x?xi5> loc("elsewhere":4:12)
  %low, %carry = arith.addui_extended %t, %t : tensor<4x?xi5>, tensor<4x?xi1>
  %made = tensor.generate %n {
  ^bb0(%at: index loc("a":1:1)):
    %one = tensor.extract %t[%at, %at] : tensor<4x?xi5>
    tensor.yield %one : i5
  } : tensor<?xi5>
  %self = func.constant @f : (tensor<4x?xi5>, index) -> ()
  scf.forall (%i) in (%n) {
  }
  return
}
"""


def from_tool(diagnostic):
    return diagnostic["code"] in ("tool", "tool-failed", "expected-missing")


def red_lines(diagnostics):
    return {line_of(diagnostic) for diagnostic in diagnostics if diagnostic["severity"] == 1}


class Errors(unittest.TestCase):
    def test_replace_the_guesses(self):
        project = Project(self)
        project.open(f"\ufeff// RUN: mlir-opt %s --split-input-file\n{WRONG}{SEPARATOR}}}\n")
        first, second = project.await_diagnostics(from_tool)
        self.assertEqual((line_of(first), line_of(second)), (3, 7))
        self.assertIn("mlir-opt: 'arith.addi' op operand #0 must be", first["message"])
        self.assertEqual(second["code"], "tool")

    def test_go_on_past_an_unknown_dialect(self):
        project = Project(self)
        project.open(f'// RUN: mlir-opt %s\n"other.op"() : () -> ()\n{WRONG}')
        self.assertEqual(red_lines(project.await_diagnostics(from_tool)), {2, 4})

    def test_follow_the_cuts_of_the_test(self):
        project = Project(self)
        right = "func.func private @f()\n"
        for text in (
            f"// RUN: mlir-opt %s --split-input-file='// C''UT'\n{right}\n\n// CUT\n{WRONG}",
            "// RUN: split-file %s %t && mlir-opt %t/a.mlir\n"
            f"//--- b.mlir\n{right}\n//--- a.mlir\n{WRONG}//--- c.c\nint c;\n",
        ):
            project.open(text)
            self.assertEqual(red_lines(project.await_diagnostics(from_tool)), {7})

    def test_a_setting_names_the_tool_of_a_plain_file(self):
        project = Project(self, mlirOpt="mlir-opt")
        project.open(WRONG)
        self.assertEqual(red_lines(project.await_diagnostics(from_tool)), {2})

    def test_the_tool_gets_only_options_that_say_how_to_read(self):
        project = Project(self, mlirTools=["build"])
        (project.root / "build").mkdir()
        log = project.root / "log"
        project.program("build/bin/my-opt", f'echo "$A" "$@" >"{log}"; exec {LLVM}/mlir-opt "$@"')
        project.program("my-opt", "exit 1")
        options = "-o out --cse @more --log-actions-to=out --load-pass-plugin=x.so"
        project.open(f"// RUN: env A=b %S/my-opt %s {options} -no-implicit-module=0 > out\n{WRONG}")
        self.assertEqual(red_lines(project.await_diagnostics(from_tool)), {3})
        given = [word for word in log.read_text().split() if not word.startswith("--mlir-")]
        self.assertEqual(given, ["-no-implicit-module=0"])

    def test_no_tool_runs_without_trust_or_its_plugin(self):
        for settings, option in (({"untrusted": True}, ""), ({}, "--load-dialect-plugin=x.so")):
            project = Project(self, mlirTools=["."], **settings)
            project.program("my-opt", 'touch "$0.ran"')
            project.open(f"// RUN: my-opt %s {option}\n{WRONG}")
            # By the time that another server has its answer, this one would have asked.
            other = Project(self)
            other.open(f"// RUN: mlir-opt %s\n{WRONG}")
            other.await_diagnostics(from_tool)
            self.assertFalse((project.root / "my-opt.ran").exists())

    def test_a_tool_that_fails_confirms_nothing(self):
        project = Project(self, mlirTools=["."])
        for script in ("kill -9 $$", "echo 'error: no such option' >&2; exit 1", "true"):
            project.program("my-opt", script)
            project.open("// RUN: my-opt %s\nx.y %nowhere : i32\n")
            note, guess = project.await_diagnostics(from_tool)
            self.assertEqual((note["code"], guess["code"]), ("tool-failed", "undefined"))
        project.program("rebuilt", f'exec {LLVM}/mlir-opt "$@"')
        (project.root / "rebuilt").rename(project.root / "my-opt")
        project.await_diagnostics(lambda diagnostic: diagnostic["code"] == "tool")


class Expected(unittest.TestCase):
    def test_is_red_where_the_tool_fails_the_test(self):
        use = "%0 = arith.negf %nope : f32"
        bodies = [
            f"// expected-error @+1 {{{{undeclared SSA}}}}\n{use}",
            f"{use} // expected-error {{{{undeclared}}}}",
            f"{use}\n// expected-error@above {{{{}}}}",
            f"// expected-error-re @below {{{{use of {{{{.*}}}} SSA}}}}\n{use}",
            "// expected-error@below {{redefinition}}\n// expected-note@-2 {{previous}}\n"
            "%a = arith.constant 1 : i32",
            "// expected-error @+1 {{must be}}\n%0 = arith.addi %a, %a : f32",
            f"// expected-error @+1 {{{{other words}}}}\n{use}",
            f"// expected-error-re @+1 {{{{use.of}}}}\n{use}",
            f"{use}\n// expected-error @+1 {{{{undeclared}}}}",
            "// expected-error @+1 {{nothing}}\n%0 = arith.negf %a : f32",
            use,
        ]
        pieces = [f"func.func @f(%a: f32) {{\n{body}\nreturn\n}}\n" for body in bodies]
        heading = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n"
        text = heading + SEPARATOR.join(pieces)

        def pieces_of(lines):
            return {"\n".join(text.split("\n")[:line]).count("// ---") for line in lines}

        errors = run("mlir-opt", "-split-input-file", "-verify-diagnostics", input=text).stderr
        failing = pieces_of(map(int, re.findall(r"<stdin>:(\d+):\d+: error", errors)))
        self.assertEqual(failing, set(range(6, len(bodies))))
        project = Project(self)
        project.open(text)
        self.assertEqual(pieces_of(red_lines(project.await_diagnostics(from_tool))), failing)
        without_tool = re.findall(r"a\.mlir:(\d+)", inlens(text, "check"))
        self.assertEqual(pieces_of(map(int, without_tool)), {8, 10})

    def test_a_test_may_pass_with_any_error(self):
        project = Project(self)
        for command in ("not mlir-opt", "mlir-opt -verify-diagnostics=only-expected"):
            self.assertEqual(run(*command.split(), input=WRONG).returncode, 0)
            project.open(f"// RUN: {command} %s\n{WRONG}")
            shown = project.await_diagnostics(
                lambda diagnostic: "mlir-opt" in diagnostic["message"]
            )
            self.assertEqual([diagnostic["code"] for diagnostic in shown], ["expected"])


class Types(unittest.TestCase):
    def test_are_those_of_the_generic_form(self):
        project = Project(self)
        project.open(f"// RUN: mlir-opt %s -split-input-file\n{TYPED}{SEPARATOR}{WRONG}")
        project.await_diagnostics(from_tool)
        for value, wanted in {
            "%size": "index",
            "%low": "tensor<4x?xi5>",
            "%carry": "tensor<4x?xi1>",
            "%made": "tensor<?xi5>",
            "%one": "i5",
            "%at": "index",
            "%self": "(tensor<4x?xi5>, index) -> ()",
            "%i": "index",
        }.items():
            shown = project.ask("hover", project.text.index(value) + 1)["contents"]["value"]
            self.assertEqual(shown.split("\n")[1], f"{value} : {wanted}")


class Verdicts(unittest.TestCase):
    def verdicts(self, project, text):
        project.open(f"// RUN: mlir-opt %s -split-input-file -allow-unregistered-dialect\n{text}")
        shown = project.await_diagnostics(lambda diagnostic: "by mlir-opt" in diagnostic["message"])
        return {line_of(diagnostic) - 1: diagnostic for diagnostic in shown}

    def test_are_confirmed_or_overruled(self):
        text = (
            'func.func @g() {\n  "tf.NoOp"() : () -> ()\n  return\n}\n'
            "func.func @h() { return }\n"
            "func.func @f() {\n  call @g() : () -> ()\n  call @h() : () -> ()\n  return\n}\n"
        )
        self.assertIn("inlining call to @g", inlens(text, "inline", "--format=gc"))
        self.assertIn("call @g", mlir_opt(text, "--inline").stdout)
        shown = self.verdicts(Project(self), text)
        self.assertEqual(shown[1]["code"], "cannot-inline")
        self.assertEqual(
            shown[7]["message"], "cannot inline call to @g: mlir-opt --inline leaves the call"
        )
        self.assertEqual(shown[8]["message"], "inlining call to @h: confirmed by mlir-opt")

    def test_hold_where_functions_are_deleted(self):
        generator = Generator(random.Random(SEED))
        text = SEPARATOR.join(generator.module() for _ in range(30 * SCALE))
        printing = ["--mlir-print-debuginfo", "--mlir-print-local-scope"]
        output = mlir_opt(reveal(text), "--inline=default-pipeline=", *printing).stdout
        kept = set(re.findall(r'\bcall\b.* loc\("(call\d+)"\)$', output, re.MULTILINE))
        shown, confirmed = self.verdicts(Project(self), conceal(text)), 0
        for number, line in enumerate(text.split("\n"), 1):
            call = re.search(r'loc\("(call\d+)"\)', line)
            if call and "mlir-opt" in shown[number]["message"]:
                confirmed += 1
                wanted = "cannot-inline" if call[1] in kept else "can-inline"
                self.assertEqual(shown[number]["code"], wanted, line)
        self.assertGreater(confirmed, 50)
