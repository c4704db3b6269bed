"""The time from a keystroke in a large MLIR file to its diagnostics, beside mlir-lsp-server.

An operation is typed, a key at a time, at a quarter, a half and three quarters of two generated
files: `one` has all operations in one function, and `many` has 100 in each, with a call between
neighbours. Times are medians in milliseconds; `sooner` is the lower of the two ratios.
"""

import statistics
import tempfile
import time
from pathlib import Path

import corpus
from lsp import Server, position

TYPED = "\n  %new{} = arith.muli %a, %b : i32"
WHOLE_TEXT = 1  # a kind of synchronisation
PEER_STEP = 4  # it takes as long on every key, so it is timed on fewer


def module(functions: int, size: int) -> str:
    lines = []
    for n in range(functions):
        lines += [f"func.func @f{n}(%a: i32, %b: i32) -> i32 {{"]
        lines += [f"  %0 = call @f{n - 1}(%a, %b) : (i32, i32) -> i32"] if n else []
        lines += [] if n else ["  %0 = arith.subi %a, %b : i32"]
        lines += [f"  %{i} = arith.addi %{i - 1}, %b : i32" for i in range(1, size - 1)]
        lines += [f"  return %{size - 2} : i32", "}"]
    return "\n".join(lines) + "\n"


def send_keys(server: Server, path: Path, text: str, place: dict, keys: str) -> float:
    """Returns when the clock starts. For a server that needs the whole text, that is once sent."""
    is_whole = server.capabilities["textDocumentSync"]["change"] == WHOLE_TEXT
    change = {"text": text} if is_whole else {"range": {"start": place, "end": place}, "text": keys}
    server.versions[path] += 1
    document = {"uri": path.as_uri(), "version": server.versions[path]}
    began = time.monotonic()
    server.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
    return time.monotonic() if is_whole else began


def keystrokes(server: Server, path: Path, text: str, step: int) -> list[float]:
    server.open(path, text)
    server.diagnostics(path)
    times = []
    for quarter in (1, 2, 3):
        at = text.index("%b : i32\n", len(text) * quarter // 4) + len("%b : i32")
        typed = TYPED.format(quarter)
        for start in range(0, len(typed), step):
            keys = typed[start : start + step]
            place = position(text, at + start)
            text = text[: at + start] + keys + text[at + start :]
            began = send_keys(server, path, text, place, keys)
            errors = [d for d in server.diagnostics(path) if d["severity"] == 1]
            times.append(1000 * (time.monotonic() - began))
        if errors:
            raise SystemExit(f"an error in valid text: {errors[0]}")
    server.close(path)
    return times


def add_arguments(parser) -> None:
    parser.add_argument("--operations", type=int, default=100_000)


def measure(args) -> corpus.Report:
    figures = {}
    shapes = {"one": module(1, args.operations), "many": module(args.operations // 100, 100)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for shape, text in shapes.items():
            with Server([args.inlens], folder) as inlens:
                times = keystrokes(inlens, folder / "a.mlir", text, 1)
            with Server(["mlir-lsp-server"], folder) as peer:
                # Half a line stops its parser early, which is in its favour.
                peer_times = keystrokes(peer, folder / "a.mlir", text, PEER_STEP)
            figures[shape] = statistics.median(times)
            figures[f"{shape}_slowest"] = max(times)
            figures[f"{shape}_peer"] = statistics.median(peer_times)
    figures["sooner"] = min(figures[f"{shape}_peer"] / figures[shape] for shape in shapes)
    return figures, []
