"""inlens reads from TableGen files what llvm-tblgen does.

With INLENS_SCALE above 1 it is asked of every installed file, and not only of a few.
"""

import json
import re
import subprocess
import unittest
from pathlib import Path

from tools import MLIR_OPT, SCALE, Editor

PREFIX = Path(MLIR_OPT).resolve().parent.parent
INCLUDE = PREFIX / "include"
FEW = ["Func/IR/FuncOps.td", "SCF/IR/SCFOps.td"]
DAGS = {"arguments": "Operands", "results": "Results", "regions": "Regions"}
DAGS["successors"] = "Successors"


def ports(records, operation):
    """Each as its heading in a hover, its name and its constraint's summary."""
    for field, heading in DAGS.items():
        for item, name in operation[field]["args"]:
            record = records[item["def"]]
            if "OpVariable" in record["!superclasses"]:
                record = records[record["constraint"]["def"]]
            is_attribute = {"AttrConstraint", "PropConstraint"} & set(record["!superclasses"])
            yield "Attributes" if is_attribute else heading, name, record["summary"]


def expected(path):
    """From each operation's name to its summary, its ports and where it is defined."""
    command = [PREFIX / "bin/llvm-tblgen", "--dump-json", "-I", INCLUDE, "-I", path.parent, path]
    records = json.loads(subprocess.run(command, capture_output=True, check=False).stdout or "{}")
    found = {}
    for name in records.get("!instanceof", {}).get("Op", []):
        operation = records[name]
        dialect = records[operation["opDialect"]["def"]]["name"]
        facts = operation["summary"], list(ports(records, operation)), operation["!locs"]
        found[f"{dialect}.{operation['opName']}"] = facts
    return found


def plain(text):
    return " ".join(re.sub(r"[\\`]", "", text or "").split())


class TableGen(unittest.TestCase):
    def compare(self, editor, operations):
        editor.open("func.returned\n")
        while not editor.peer.receive().get("params", {}).get("diagnostics"):
            pass  # the warning shows that the files have been read
        for name, (summary, wanted, places) in operations.items():
            with self.subTest(name):
                editor.open(f'"{name}"() : () -> ()\n')
                hover = editor.ask("hover", 2)["contents"]["value"]
                outline = next(part for part in hover.split("---") if f"`{name}`" in part)
                title, *lists = outline.strip().split("\n\n")
                self.assertEqual(plain(title), plain(f"{name}: {summary}" if summary else name))
                shown = {part.split(":")[0]: part.split("\n")[1:] for part in lists}
                for heading, port, words in wanted:
                    line = plain(shown[heading].pop(0))
                    start = plain(f"- {port}: {words}" if port else f"- {words}")
                    self.assertEqual(line[: len(start)][:150], start[:150])
                self.assertEqual([lines for lines in shown.values() if lines], [])
                (place,) = editor.ask("definition", 2)
                at = f"{Path(place['uri']).name}:{place['range']['start']['line'] + 1}"
                self.assertIn(at, places)

    def test_installed(self):
        paths = [INCLUDE / "mlir/Dialect" / name for name in FEW]
        if SCALE > 1:
            paths = [path for path in INCLUDE.rglob("*.td") if "Op" in path.read_text()]
        operations = {name: facts for path in paths for name, facts in expected(path).items()}
        self.assertIn("scf.for", operations)
        editor = Editor()
        self.addCleanup(editor.quit)
        self.compare(editor, operations)

    def test_every_construct(self):
        path = Path(__file__).resolve().with_name("Pond.td")
        operations = expected(path)
        self.assertEqual(len(operations), 9)
        editor = Editor(rootUri=path.parent.as_uri())
        self.addCleanup(editor.quit)
        self.compare(editor, operations)
        editor.open("pond.")
        offered = [item["label"] for item in editor.ask("completion", 5)["items"]]
        self.assertEqual(offered, sorted(operations))
