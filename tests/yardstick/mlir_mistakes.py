"""Seeded type and name mistakes in real MLIR files, against mlir-lsp-server.

A mistake counts if mlir-lsp-server accepts the file before it and reports an error after it. It is
found if inlens has an error, or the warning for a misspelt operation, on the line of that server's
first error.

with_tool   found once mlir-opt on PATH has answered; each file's RUN lines are made to name it
no_tool     found with nothing on PATH
as_error    likewise, and not by the warning, which needs MLIR's .td files
"""

import os
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

import corpus
from corpus import share
from lsp import Server

SKIPPED = re.compile(r'//[^\n]*|"(?:\\.|[^"\\\n])*"')
SCALAR = r"(?<![a-wyzA-Z_.%@#$])(?:[if](?:16|32|64)|index)\b"
KINDS = {
    "scalar": SCALAR,
    "dimension": r"(?<=[<x])\d+(?=x)",
    "type_name": SCALAR,
    "value": r"%[A-Za-z_][\w$.-]*|%\d+",
    "symbol": r"@[\w$.]+",
    "block": r"\^\w+",
    "operation": r"(?<![\w#!%@.])[a-z_]+\.[a-z_.0-9]+(?= )",
}


def mistake(kind: str, old: str, rng: random.Random) -> str:
    if kind == "scalar":
        return rng.choice([t for t in ("i32", "i64", "f32", "f64", "index") if t != old])
    if kind == "dimension":
        return str(int(old) + 1)
    if kind == "type_name":
        return "f33"
    return old + ("9" if old[1].isdigit() else "x")


def seed(text: str, rng: random.Random) -> tuple[str, str] | None:
    kind = rng.choice(list(KINDS))
    code = SKIPPED.sub(lambda skipped: " " * len(skipped[0]), text)
    if not (matches := list(re.finditer(KINDS[kind], code))):
        return None
    found = rng.choice(matches)
    return kind, text[: found.start()] + mistake(kind, found[0], rng) + text[found.end() :]


def error_lines(diagnostics: list[dict]) -> list[int]:
    errors = [d for d in diagnostics if d["severity"] == 1]
    return [error["range"]["start"]["line"] for error in errors]


def first_error(peer: Server, path: Path, text: str) -> int | None:
    peer.open(path, text)
    peer.ask("documentSymbol", path)  # by its answer, the last file's diagnostics are replaced
    lines = error_lines(peer.diagnostics(path))
    peer.close(path)
    return lines[0] if lines else None


def has_tool_spoken(diagnostics: list[dict]) -> bool:
    return any(d.get("code") in ("tool", "tool-failed") for d in diagnostics)


def finds(server: Server, path: Path, text: str, line: int, waits: bool) -> str | None:
    server.open(path, text)
    try:
        latest = server.diagnostics(path, lambda all: not waits or has_tool_spoken(all))
    except SystemExit:
        if server.process.poll() is not None:
            raise
        latest = []
    server.close(path)
    warnings = [d for d in latest if d["severity"] == 2 and d.get("code") == "unknown-operation"]
    if line in error_lines(latest):
        return "error"
    return "warning" if any(d["range"]["start"]["line"] == line for d in warnings) else None


def add_arguments(parser) -> None:
    parser.add_argument("folder", type=Path, help="of valid .mlir files")
    parser.add_argument("--count", type=int, default=400, help="mistakes")


def measure(args) -> corpus.Report:
    rng = random.Random(args.seed)
    folder = Path(tempfile.mkdtemp(prefix="mlir-")).resolve()  # kept, to look at the misses
    run = "// RUN: mlir-opt %s --split-input-file\n"
    files = sorted(args.folder.resolve().rglob("*.mlir"))
    texts = [run + file.read_text().replace("RUN:", "run ") for file in files]
    asked: Counter[str] = Counter()
    found: Counter[str] = Counter()
    differences = []
    with (
        Server(["mlir-lsp-server"], folder) as peer,
        Server([args.inlens], folder, patience=15) as with_tool,
        Server([args.inlens], folder, env={**os.environ, "PATH": "/nonexistent"}) as no_tool,
    ):
        texts = [text for text in texts if first_error(peer, folder / "a.mlir", text) is None]
        while texts and asked.total() < args.count:
            seeded = seed(rng.choice(texts), rng)
            path = folder / f"mistake{asked.total()}.mlir"
            if not seeded or (line := first_error(peer, path, seeded[1])) is None:
                continue
            kind, text = seeded
            asked[kind] += 1
            for name, server in (("with_tool", with_tool), ("no_tool", no_tool)):
                if how := finds(server, path, text, line, waits=server is with_tool):
                    found["as_error"] += server is no_tool and how == "error"
                    found.update([name, f"{name}_{kind}"])
                else:
                    path.write_text(text)
                    differences.append(f"{path}:{line + 1}: {name} misses a mistake in a {kind}")
    figures = {
        "files": len(texts),
        "mistakes": asked.total(),
        **{
            name: share(found[name], asked.total()) for name in ("with_tool", "no_tool", "as_error")
        },
        **{
            f"no_tool_{kind}": share(found[f"no_tool_{kind}"], n)
            for kind, n in sorted(asked.items())
        },
    }
    return figures, sorted(differences, key=lambda line: "no_tool" in line)
