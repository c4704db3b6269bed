"""FileCheck's directives in real MLIR tests, against FileCheck.

fatal      files with a warning that FileCheck would fail; in passing tests each is a false alarm
ignored    directives that FileCheck is said to ignore; they are listed, to be read
undefined  copies with a misspelt variable that get a warning on its line
written    files whose CHECK lines, as inlens writes them, pass on mlir-opt --canonicalize
"""

import json
import random
import re
import tempfile
from pathlib import Path

import corpus
from corpus import share
from lsp import Server

TOOL = ["mlir-opt", "--split-input-file", "--allow-unregistered-dialect", "--canonicalize"]
USE = re.compile(r"// *CHECK(?:-NEXT|-SAME|-DAG)?:.*?%\[\[\w+()\]\]")


def findings(args, files: list[Path]) -> list[dict]:
    report = json.loads(corpus.run_inlens(args, "check", "--format=json", *files))
    return [found for found in report["findings"] if found["code"].startswith("check-")]


def seed_typos(files: list[Path], folder: Path, rng: random.Random) -> set[tuple[str, int]]:
    seeded: set[tuple[str, int]] = set()
    for text in map(Path.read_text, files):
        if (uses := list(USE.finditer(text))) and re.search(r"(?m)FileCheck %s$", text):
            at = rng.choice(uses).start(1)
            path = folder / f"typo{len(seeded)}.mlir"
            path.write_text(text[:at] + "_TYPO" + text[at:])
            seeded.add((str(path), text.count("\n", 0, at) + 1))
    return seeded


def apply(text: str, edits: list[dict]) -> str:
    lines = text.split("\n")

    def offset(at: dict) -> int:
        head = lines[at["line"]].encode("utf-16-le")[: 2 * at["character"]].decode("utf-16-le")
        return sum(map(len, lines[: at["line"]])) + at["line"] + len(head)

    spans = [(offset(e["range"]["start"]), offset(e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def written_checks_pass(server: Server, path: Path, text: str, output: str) -> bool:
    server.open(path, text)
    at = {"line": 0, "character": 3}
    place = {"uri": path.as_uri(), "range": {"start": at, "end": at}}
    server.edit_asked = None
    server.request(
        "workspace/executeCommand", {"command": "inlens.writeChecks", "arguments": [place]}
    )
    server.close(path)
    if not server.edit_asked:
        return False
    path.write_text(apply(text, server.edit_asked["changes"][path.as_uri()]))
    return not corpus.run("FileCheck", "--enable-var-scope", path, input=output).returncode


def add_arguments(parser) -> None:
    parser.add_argument("folder", type=Path, help="of passing tests")


def measure(args) -> corpus.Report:
    folder = Path(tempfile.mkdtemp(prefix="mlir-")).resolve()  # kept, to look at the misses
    files = sorted(args.folder.resolve().rglob("*.mlir"))
    found = findings(args, files)
    differences = [f"{one['path']}:{one['line']}: {one['message']}" for one in found]

    seeded = seed_typos(files, folder, random.Random(args.seed))
    warned = findings(args, [Path(path) for path, _ in seeded]) if seeded else []
    missed = seeded - {(one["path"], one["line"]) for one in warned}
    differences += [f"{path}:{line}: no warning" for path, line in sorted(missed)]

    passes = []
    with Server([args.inlens], folder) as server:
        for number, file in enumerate(files):
            text = f"// RUN: {' '.join(TOOL)} %s | FileCheck %s\n"
            text += file.read_text().replace("RUN:", "run ")
            if not (done := corpus.run(*TOOL, input=text)).returncode and "func" in done.stdout:
                path = folder / f"written{number}.mlir"
                passes.append(written_checks_pass(server, path, text, done.stdout))
                differences += [] if passes[-1] else [f"{path}: does not pass"]

    figures = {
        "files": len(files),
        "fatal": len({one["path"] for one in found if one["code"] != "check-ignored"}),
        "ignored": sum(one["code"] == "check-ignored" for one in found),
        "typos": len(seeded),
        "undefined": share(len(seeded) - len(missed), len(seeded)),
        "written_files": len(passes),
        "written": share(sum(passes), len(passes)),
    }
    return figures, differences
