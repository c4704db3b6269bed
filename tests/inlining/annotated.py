#!/usr/bin/env python3
"""Holds the `//= COLUMN: REMARK` lines in cases/ against the compiler, and inlens against them.

Such a line speaks of the line of code above it. `//= [1.25 1.26] COLUMN: REMARK` holds for those
versions of Go alone. --update writes them anew from the compilers.
"""

import argparse
import re
import sys
from pathlib import Path

import remarks
from remarks import Remark

TESTS = Path(__file__).resolve().parent.parent
ANNOTATION = re.compile(r"\s*//= (?:\[([\d. ]+)\] )?(\d+): (.*)")
VERSIONS = ["1.25", "1.26", "1.27"]
TARGET = {"GOOS": "linux", "GOARCH": "amd64"}


def annotations(cases: Path, version: str) -> set[Remark]:
    found = set()
    for file in cases.rglob("*.go"):
        code_line = 0
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if match := ANNOTATION.fullmatch(line):
                if not match[1] or version in match[1].split():
                    name = str(file.relative_to(cases))
                    found.add(Remark(name, code_line, int(match[2]), match[3]))
            else:
                code_line = number
    return found


def versions_by_remark(cases: Path, topic: remarks.Topic) -> dict[Remark, list[str]]:
    said: dict[Remark, list[str]] = {}
    for version in VERSIONS:
        command = [str(TESTS / "with_go"), version, *remarks.build_command(topic)]
        for remark in remarks.run(command, cases, topic, TARGET):
            said.setdefault(remark, []).append(version)
    return said


def annotation(remark: Remark, versions: list[str]) -> str:
    only = "" if versions == VERSIONS else f"[{' '.join(versions)}] "
    return f"//= {only}{remark.column}: {remark.text}"


def update(cases: Path, topic: remarks.Topic) -> None:
    said = versions_by_remark(cases, topic)
    for file in cases.rglob("*.go"):
        own = sorted(each for each in said if cases / each.file == file)
        lines = []
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if not ANNOTATION.fullmatch(line):
                depth = len(line) - len(line.lstrip("\t")) + line.endswith(("{", ":"))
                lines.append(line)
                lines += [
                    "\t" * depth + annotation(each, said[each])
                    for each in own
                    if each.line == number
                ]
        file.write_text("\n".join(lines) + "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlens", type=Path)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--escapes", action="store_true", help="take those in ../escapes/cases")
    args = parser.parse_args()
    cases = TESTS / ("escapes" if args.escapes else "inlining") / "cases"
    topic = remarks.ESCAPE if args.escapes else remarks.INLINE
    if args.update:
        update(cases, topic)
    want = annotations(cases, remarks.go_version())
    results = [
        remarks.agree(
            want, remarks.of_compiler(cases, topic, **TARGET), ("annotations", "compiler")
        ),
        remarks.agree(
            want, remarks.of_inlens(args.inlens, cases, topic, **TARGET), ("annotations", "inlens")
        ),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
