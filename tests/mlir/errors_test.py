"""inlens finds errors where mlir-opt does, and nowhere else."""

import random
import re
import unittest
from pathlib import Path

from modules import Generator, conceal
from tools import SCALE, SEED, SEPARATOR, Editor, inlens, mlir_opt

# What to find, and what to put in its place.
SLIPS = [
    (r"%\w+", "%nowhere"),
    (r"\^[ab]\b", "^nowhere"),
    (r"(?<=call )@\w+", "@nowhere"),
    (r"(?<=func )@\w+", "@f0"),
    (r"%[vr]\d+(?=(:2)? =)", "%n"),
    (r"#1\b", "#2"),
    (r"(?<=: \(i1, )index", "i32"),
    (r"%c, (?=%n.* : \(i1)", ""),
    (r"[{}()]", ""),
]


def broken_pieces(text, output):
    lines = text.split("\n")
    numbers = re.findall(r"^(?:<stdin>|\./a\.mlir):(\d+):\d+: (?!note)", output, re.MULTILINE)
    return {lines[: int(number)].count(SEPARATOR.strip()) for number in numbers}


class Errors(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(SEED)
        generator = Generator(self.rng)
        self.modules = [conceal(generator.module()) for _ in range(100 * SCALE)]

    def test_none_in_what_mlir_opt_reads_or_prints(self):
        text = SEPARATOR.join(self.modules)
        forms = [
            text,
            re.sub(r"(?m)^ +", "", text),
            SEPARATOR.join(module.replace("\n", " ") + "\n" for module in self.modules),
            mlir_opt(text, "--mlir-print-debuginfo").stdout,
            mlir_opt(text, "--mlir-print-op-generic", "--mlir-print-debuginfo").stdout,
        ]
        for form in forms:
            self.assertGreater(form.count("func.func"), len(self.modules))
            self.assertEqual(inlens(form, "check")[:1000], "")

    def test_slips(self):
        pieces = ["\n"]
        for module in self.modules * 3:
            pattern, new = self.rng.choice(SLIPS)
            if matches := list(re.finditer(pattern, module)):
                found = self.rng.choice(matches)
                pieces.append(module[: found.start()] + new + module[found.end() :] + "\n")
        # mlir-opt would report an error at a written location, and not at its line.
        text = re.sub(r' loc\("\w+"\)', "", SEPARATOR.join(pieces))
        rejected = broken_pieces(text, mlir_opt(text).stderr)
        reported = set()
        for start in range(0, len(pieces), 100):  # under the limit of errors for one file
            part = SEPARATOR.join(pieces[start : start + 100])
            reported |= {start + piece for piece in broken_pieces(part, inlens(part, "check"))}
        self.assertEqual([pieces[piece] for piece in reported - rejected][:1], [])
        missed = [pieces[piece] for piece in rejected - reported]
        self.assertGreater(len(rejected), len(pieces) / 2)
        self.assertLess(len(missed), 0.02 * len(rejected), missed[:1])

    def test_types_and_dominance(self):
        """Each type or value in turn is replaced by another."""
        pieces = []
        for piece in Path(__file__).with_name("typed.mlir").read_text().split(SEPARATOR):
            values = sorted(set(re.findall(r"%\w+", piece)))
            for found in re.finditer(
                r"(?<![a-wyz.])(f32|i32|i64|index)\b|%\w+(?!\w*(:| =))", piece
            ):
                others = ["f32", "i32", "index"] if found[1] else values
                new = self.rng.choice(others)
                pieces.append(piece[: found.start()] + new + piece[found.end() :])
        text = SEPARATOR.join(pieces)
        rejected = broken_pieces(text, mlir_opt(text).stderr)
        reported = broken_pieces(text, inlens(text, "check"))
        self.assertEqual([pieces[piece] for piece in reported - rejected][:1], [])
        missed = [pieces[piece] for piece in rejected - reported]
        self.assertGreater(len(rejected), len(pieces) / 2)
        self.assertLess(len(missed), 0.05 * len(rejected), missed[:1])

    def test_literals(self):
        """Each constant with each type, as a result and as an attribute."""
        numbers = ["1", "-1.5", "0x7F", "1.0e-3"]
        lists = ["1", "[1, 2]", "[-1.0e-1, 2.]", "[[1, 2], [3, 4]]", "[ [1], [2] ]", "[0x1, 0x2]"]
        scalars = ["i32", "f32", "f33", "index", "bf16", "f8E5M2", "flaot"]
        shapes = ["2x", "3x", "2 x 2 x ", "2x1x"]
        constants = [f"{number} : {scalar}" for number in numbers for scalar in scalars]
        constants += [
            f"dense<{elements}> : tensor<{shape}{scalar}>"
            for elements in lists
            for shape in shapes
            for scalar in ("i32", "f32", "f33")
        ]
        constants += [f"dense<[(1, 2), (3, 4)]> : tensor<{n}xcomplex<i32>>" for n in (2, 4)]
        pieces = [f"%0 = arith.constant {constant}\n" for constant in constants]
        pieces += [f'"a.b"() {{c = {constant}}} : () -> ()\n' for constant in constants]
        for scalar in scalars:
            pieces += [
                f"func.func private @f({scalar})\n",
                f"func.func private @f() -> {scalar}\n",
                f"func.func private @f(memref<?x{scalar}, 1>, !a.b<tensor<2xown>>)\n",
                f'"a.b"() ({{ ^a(%a: vector<[4]x{scalar}>): "a.c"() : () -> () }}) : () -> ()\n',
            ]
        pieces += ["func.func @f() {\n%0 = arith.constant 1 : i32\n}\n"]
        text = SEPARATOR.join(pieces)
        rejected = broken_pieces(text, mlir_opt(text).stderr)
        reported = broken_pieces(text, inlens(text, "check"))
        self.assertEqual([pieces[piece] for piece in reported ^ rejected], [])
        self.assertTrue(len(pieces) / 4 < len(rejected) < len(pieces) * 7 / 8)

    def test_dominance_in_random_graphs(self):
        pieces = []
        for _ in range(150 * SCALE):
            size = self.rng.randint(2, 7)
            user, definer = self.rng.randrange(size), self.rng.randrange(size)
            lines = ["func.func @f(%c: i1) {"]
            for block in range(size):
                lines += [f"^b{block}:", f"%v{block} = arith.xori %c, %c : i1"]
                condition = f"%v{definer}" if block == user else "%c"
                left, right = self.rng.randrange(1, size), self.rng.randrange(1, size)
                lines.append(f"cf.cond_br {condition}, ^b{left}, ^b{right}")
            pieces.append("\n".join([lines[0], *lines[2:], "}\n"]))
        text = SEPARATOR.join(pieces)
        rejected = broken_pieces(text, mlir_opt(text).stderr)
        self.assertGreater(len(rejected), len(pieces) / 10)
        self.assertEqual(broken_pieces(text, inlens(text, "check")), rejected)

    def test_foreign_dialects(self):
        text = Path(__file__).with_name("foreign.mlir").read_text()
        self.assertEqual(inlens(text, "check"), "")
        editor = Editor()
        self.addCleanup(editor.quit)
        for piece in text.split(SEPARATOR):
            editor.open(piece)
            places = {}
            for value in re.finditer(r'"[^"\n]*"|(%[\w-]+)', piece):
                if value[1]:
                    (place,) = editor.ask("definition", value.start())
                    start = editor.offset(place["range"]["start"])
                    self.assertTrue(piece.startswith(value[1], start))
                    self.assertEqual(places.setdefault(value[1], start), start, value[1])
