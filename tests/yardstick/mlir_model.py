"""A generated MLIR model that is nearly all constants, in the editor and on the command line.

A third each of its text is hexadecimal strings, lists of numbers, and resources. Its one mistake
must be found. Times are in seconds, and `key` is the median for a line that is typed.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import corpus
from lsp import Server, position
from mlir_keystrokes import send_keys

LAYERS = 100
TYPED = "  %typed = arith.negf %x : f32\n"


def model(megabytes: int) -> str:
    count = (megabytes << 20) // (3 * LAYERS * 8)  # each number takes eight characters
    kind = f"tensor<{count}xf32>"
    lines = ["func.func @main(%x: f32) {"]
    for n in range(LAYERS):
        lines += [f'  %h{n} = arith.constant dense<"0x{"0000803F" * count}"> : {kind}']
        lines += [f"  %n{n} = arith.constant dense<[{'1.2500, ' * (count - 1)}1.0]> : {kind}"]
        lines += [f"  %r{n} = arith.constant dense_resource<w{n}> : {kind}"]
        lines += [f"  %s{n} = arith.addf %h{n}, %n{n} : {kind}"]
    lines += ["  %bad = arith.negf %nowhere : f32", "  return", "}"]
    blobs = [f'w{n}: "0x04000000{"0000803F" * count}"' for n in range(LAYERS)]
    lines += ["{-#", "dialect_resources: { builtin: {", ",\n".join(blobs), "} }", "#-}", ""]
    return "\n".join(lines)


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def type_line(server: Server, path: Path, line: int) -> list[float]:
    times = []
    for column, key in enumerate(TYPED):
        began = send_keys(server, path, "", {"line": line, "character": column}, key)
        server.diagnostics(path)
        times.append(time.monotonic() - began)
    return times


def add_arguments(parser) -> None:
    parser.add_argument("--megabytes", type=int, default=500)


def measure(args) -> corpus.Report:
    text = model(args.megabytes)
    with tempfile.TemporaryDirectory() as name:
        path = Path(name).resolve() / "model.mlir"
        path.write_text(text)
        began = time.monotonic()
        printed = corpus.run(args.inlens, "check", path).stdout
        figures = {"check": time.monotonic() - began}
        with Server([args.inlens], path.parent) as server:
            server.open(path, text)
            figures["open"] = timed(lambda: server.diagnostics(path))
            for feature in ("semanticTokens/full", "documentSymbol", "foldingRange", "codeLens"):
                figures[feature.partition("/")[0]] = timed(partial(server.ask, feature, path))
            at = position(text, text.index("%h0, ") + 1)
            figures["hover"] = timed(lambda: server.ask("hover", path, at))
            figures["key"] = statistics.median(type_line(server, path, 2 * LAYERS + 1))
            shown = [diagnostic["message"] for diagnostic in server.diagnostics(path)]
            figures["megabytes"] = server.peak_megabytes()
    wanted = "%nowhere is not defined here"
    if shown != [wanted] or printed.count("\n") != 1 or wanted not in printed:
        raise SystemExit(f"wrong errors: {shown[:3]}, {printed[:300]}")
    return figures, []
