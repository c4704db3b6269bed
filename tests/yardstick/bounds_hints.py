"""How soon hints of bounds checks follow an edit, beside `-d=ssa/check_bce`, in one run.

hints   the compiler's median time over inlens's, from an edit to all the hints of the whole file

Each edit puts a new loop with a check at the start of a function's body, in the editor only. Both
sides must report it. The compiler has its dependencies built.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import median

import corpus
from hints import milliseconds_since
from lsp import Server, position

ROUNDS = 9


def compiler_time(path: Path, text: str, line: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        buffer, overlay = Path(folder, "buffer.go"), Path(folder, "overlay.json")
        buffer.write_text(text)
        overlay.write_text(json.dumps({"Replace": {str(path): str(buffer)}}))
        build = ["go", "build", "-overlay", overlay, "-gcflags=-d=ssa/check_bce", "."]
        start = time.perf_counter()
        if f".go:{line + 1}:" not in corpus.run(*build, cwd=path.parent).stderr:
            raise SystemExit(f"the compiler leaves no check on line {line + 1}")
        return milliseconds_since(start)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="compress/flate/inflate.go")
    parser.add_argument("--function", default="func (f *decompressor) huffSym(", help="its start")


def measure(args: argparse.Namespace) -> corpus.Report:
    path = args.root / args.file
    text = path.read_text()
    body = text.index("{\n", text.index(args.function)) + 2
    compiler, inlens = [], []
    with Server([args.inlens], args.root, {"engine": "native"}) as server:
        whole = {"start": position(text, 0), "end": {"line": 1 << 20, "character": 0}}
        server.open(path, text)
        server.ask("inlayHint", path, range=whole)
        for _ in range(ROUNDS):
            access = f'\tfor i := range {time.time_ns() % 10**9 + 9} {{ print("ab"[i]'
            line, end = f"{access}) }}\n", body + len(access)
            edited = text[:body] + line + text[body:]
            compiler.append(compiler_time(path, edited, position(edited, end)["line"]))
            start = time.perf_counter()
            text = server.edit(path, text, body, body, line)
            hints = server.ask("inlayHint", path, range=whole)
            inlens.append(milliseconds_since(start))
            if not any(h["position"] == position(text, end) for h in hints):
                raise SystemExit("inlens has no hint at the new check")
            text = server.edit(path, text, body, body + len(line), "")
    ours, peer = median(inlens), median(compiler)
    return {"hints": peer / ours}, [f"hints       peer {peer:9.1f}  inlens {ours:8.1f} ms"]
