#!/usr/bin/env python3
"""Holds the inlining and escape remarks of inlens on cases/ against the compiler's."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "inlining"))
sys.dont_write_bytecode = True

import remarks  # noqa: E402


def main() -> int:
    cases = HERE / "cases"
    results = [
        remarks.agree(
            remarks.of_compiler(cases, topic),
            remarks.of_inlens(Path(sys.argv[1]), cases, topic),
            ("compiler", "inlens"),
        )
        for topic in (remarks.INLINE, remarks.ESCAPE)
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
