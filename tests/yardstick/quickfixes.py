"""Quick fixes for errors that are put into real code, judged by the compiler.

Each case makes one error in one file: a call or a variable gets a name that nothing declares, a
return loses a value, a variable is never used, or a new type is said to implement an interface.
Every quick fix that is offered there is applied alone, and the package is built.

cases     errors that were made
offered   the share of them with a quick fix
applied   fixes that were built
broken    those that do not build. A variable that is left unused does not count
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

import corpus
from fixes import offset_of
from lsp import Server

PACKAGES = ["archive/tar", "container/heap", "encoding/csv", "log/slog", "slices", "text/tabwriter"]
# What a kind of damage looks for, and what it puts there.
DAMAGE = {
    "function": (r"(?<=[ \t(!])(?!func|if|for)[a-z]\w+\((?=.*\n\t)", "undeclared("),
    "method": (r"(?<=\w\.)[a-z]\w+\(", "undeclared("),
    "variable": (r"(?<=[(,=<>+] )[a-z]\w*(?=[,)]| [-+<>=!{])", "undeclared"),
    "return": (r"(?<=\treturn )[\w.]+, ", ""),
    "unused": (r"(?m)^(\t+)\w+ := (.*[^{,(\n])$", r"\1unused := \2\n\g<0>"),
    "interface": (
        r"(?m)^type (\w+) interface \{$",
        r"type lacking struct{}\n\nvar _ \1 = &lacking{}\n\n\g<0>",
    ),
}


def damaged(texts: dict[Path, str], kind: str, rng: random.Random) -> Iterator[tuple[Path, str]]:
    pattern, template = DAMAGE[kind]
    found = [(path, match) for path, text in texts.items() for match in re.finditer(pattern, text)]
    rng.shuffle(found)
    for path, match in found:
        text = texts[path]
        yield path, text[: match.start()] + match.expand(template) + text[match.end() :]


def fixed_texts(action: dict[str, Any], texts: dict[Path, str]) -> dict[Path, str]:
    texts = dict(texts)
    for uri, edits in action["edit"]["changes"].items():
        path = Path(unquote(urlparse(uri).path))
        text = texts.get(path) or path.read_text()
        ranges = [(edit["range"], edit["newText"]) for edit in edits]
        spans = [(offset_of(text, r["start"]), offset_of(text, r["end"]), new) for r, new in ranges]
        for start, end, new in sorted(spans, key=lambda span: span[0])[::-1]:
            text = text[:start] + new + text[end:]
        texts[path] = text
    return texts


def build_errors(folder: Path, texts: dict[Path, str], excuse: str | None) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        copies = {str(path): f"{scratch}/{n}.go" for n, path in enumerate(texts)}
        for path, text in texts.items():
            Path(copies[str(path)]).write_text(text)
        overlay = Path(scratch, "overlay.json")
        overlay.write_text(json.dumps({"Replace": copies}))
        done = corpus.run("go", "build", "-overlay", overlay, "-o", f"{scratch}/out", cwd=folder)
    messages = [found[3] for found in corpus.POSITION.findall(done.stderr)]
    if done.returncode and not messages:
        raise SystemExit(f"go build failed: {done.stderr[-300:]!r}")
    return [message for message in messages if not (excuse and excuse in message)]


def fixes_for(server: Server, path: Path, text: str) -> tuple[dict, list[dict]] | None:
    """The one error of the text with its fixes; None if it has no error, or several."""
    server.open(path, text)
    errors = [item for item in server.ask("diagnostic", path)["items"] if item["severity"] == 1]
    found = None
    if len(errors) == 1 and errors[0]["code"] == "type":
        context = {"diagnostics": errors, "only": ["quickfix"]}
        found = errors[0], server.ask("codeAction", path, range=errors[0]["range"], context=context)
    server.close(path)
    return found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("patterns", nargs="*", default=PACKAGES)
    parser.add_argument("--cases", type=int, default=20, help="of each kind")


def measure(args: argparse.Namespace) -> corpus.Report:
    rng = random.Random(args.seed)
    packages = corpus.package_files(args.root, args.patterns)
    texts = {path: path.read_text() for files in packages.values() for path in files}
    counts = {"cases": 0, "offered": 0, "applied": 0, "broken": 0}
    differences = []
    options = {"engine": "native", "pullDiagnostics": True}
    with Server([args.inlens], args.root, options) as server:
        for kind in DAMAGE:
            tried = ((p, t, fixes_for(server, p, t)) for p, t in damaged(texts, kind, rng))
            usable = ((path, text, *found) for path, text, found in tried if found)
            for path, text, error, actions in islice(usable, args.cases):
                where = f"{path}:{error['range']['start']['line'] + 1}: {kind}"
                counts["cases"] += 1
                counts["offered"] += bool(actions)
                counts["applied"] += len(actions)
                differences += [] if actions else [f"{where}: no fix for {error['message']!r}"]
                for action in actions:
                    excuse = None if kind == "unused" else "declared and not used"
                    if left := build_errors(path.parent, fixed_texts(action, {path: text}), excuse):
                        counts["broken"] += 1
                        differences.append(f"{where}: {action['title']}: BROKEN: {left[0]}")
    return {**counts, "offered": corpus.share(counts["offered"], counts["cases"])}, differences
