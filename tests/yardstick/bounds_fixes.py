"""The fixes that remove bounds checks, judged by the compiler and by their packages' tests.

As many as do not overlap are applied together through an overlay, until each has had a turn.

check, index, highest, compare, read   how many of each kind were offered
promised    the checks that their titles say they remove
confirmed   of those, the ones that the compiler no longer has
failed      rounds of a package's tests that fail
"""

import argparse
import json
import os
import re
from collections import Counter
from pathlib import Path

import advice
import corpus
from advice import Fix

PACKAGES = ["compress/bzip2", "encoding/base64", "index/suffixarray", "internal/zstd", "regexp"]
KINDS = {
    "check": "Check the length",
    "index": "Index ",
    "highest": "Check ",
    "compare": "Compare ",
    "read": "Read ",
}
FUNCTION = re.compile(rb"^func ", re.MULTILINE)


def kind_of(fix: Fix) -> str:
    return next(kind for kind, start in KINDS.items() if fix["title"].startswith(start))


def checked_lines(root: Path, package: str, texts: dict[str, bytes]) -> dict[str, list[int]]:
    """The line of each check that the compiler leaves, by the name of the file."""
    with advice.overlay(texts) as file:
        copies = json.loads(file.read_text())["Replace"]
        flags = (f"-overlay={file}", "-gcflags=-d=ssa/check_bce")
        output = corpus.run("go", "build", *flags, package, cwd=root, check=True).stderr
    originals = {Path(copy).name: Path(original).name for original, copy in copies.items()}
    lines: dict[str, list[int]] = {}
    for name, line in re.findall(r"([^/\s]+):(\d+):\d+: Found Is", output):
        lines.setdefault(originals.get(name, name), []).append(int(line))
    return lines


def count_in(text: bytes, lines: list[int], function: int, left_out: set[bytes]) -> int:
    """Of the function with that number, but for the lines that read as one of `left_out`."""
    starts = [text.count(b"\n", 0, found.start()) + 1 for found in FUNCTION.finditer(text)]
    rows = text.split(b"\n")
    first, last = starts[function], [*starts, len(rows) + 1][function + 1]
    return sum(first <= line < last and rows[line - 1].strip() not in left_out for line in lines)


def removed_by(fix: Fix, text: bytes, before: list[int], after: list[int]) -> int:
    """A check that moves out of a loop counts as removed, if the title speaks of a loop."""
    old = Path(fix["file"]).read_bytes()
    function = len(FUNCTION.findall(old[: fix["edits"][0]["start"]])) - 1
    added = set(map(bytes.strip, text.split(b"\n"))) - set(map(bytes.strip, old.split(b"\n")))
    hoisted = {row for row in added if re.match(rb"_ = |\w+ := \(\*\[", row)}
    left_out = hoisted if "in a loop" in fix["title"] else set()
    return count_in(old, before, function, set()) - count_in(text, after, function, left_out)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("patterns", nargs="*", default=PACKAGES)


def measure(args: argparse.Namespace) -> corpus.Report:
    counts = Counter(dict.fromkeys([*KINDS, "promised", "confirmed", "failed"], 0))
    faults = []
    for package in corpus.package_files(args.root, args.patterns):
        listed = json.loads(corpus.run_inlens(args, "fix", "--format=json", "--no-tests", package))
        before = checked_lines(args.root, package, {})
        for group in advice.rounds([fix for fix in listed["fixes"] if fix["kind"] == "bounds"]):
            texts = {fix["file"]: advice.applied(fix["file"], group) for fix in group}
            after = checked_lines(args.root, package, texts)
            for fix in group:
                name = Path(fix["file"]).name
                promised = int(re.findall(r"removes (\d+) bounds", fix["title"])[0])
                removed = removed_by(fix, texts[fix["file"]], before[name], after.get(name, []))
                confirmed = max(0, min(promised, removed))
                counts.update({kind_of(fix): 1, "promised": promised, "confirmed": confirmed})
                if removed < promised:
                    faults.append(f"{fix['path']}:{fix['line']}: {fix['title']}: {removed} go")
            if output := advice.failure(args.root, package, texts, dict(os.environ)):
                counts["failed"] += 1
                faults.append(f"{package} fails: {output}")
    return {**counts, "confirmed": corpus.share(counts["confirmed"], counts["promised"])}, faults
