"""Makes places for the refactorings that real code seldom calls for, keeping its behaviour.

Each preparation edits a package at a match of its `site`, and leaves `cursor` on that line. The
result need not compile, as names may collide; the caller then draws another site.
"""

import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import corpus

Texts = dict[Path, str]

FIELD = r"^\t(\w)\w* +[\w.*\[\]]+(?= *//|$)"
# Two that can simply go, and a call, which must still run.
SPARE_ARGUMENTS = ["0", 'len("spare")', "func() int { return 0 }()"]


class Preparation(NamedTuple):
    site: str
    cursor: str
    edit: Callable[[Texts, Path, re.Match, random.Random], Texts]


def replaced(found: re.Match, new: str) -> str:
    return found.string[: found.start()] + new + found.string[found.end() :]


def substitute_in_code(pattern: str, new: Callable[[re.Match], str], text: str) -> str:
    """As re.sub, but not in comments and strings."""
    quoted = [
        t.span() for t in corpus.TOKEN.finditer(text) if t.lastgroup in ("comment", "literal")
    ]
    return re.sub(
        pattern, lambda m: m[0] if any(a <= m.start() < b for a, b in quoted) else new(m), text
    )


def import_with_dot(texts: Texts, path: Path, found: re.Match, _: random.Random) -> Texts:
    text = replaced(found, f"{found[1]}. {found[2]}")
    return {**texts, path: substitute_in_code(rf"(?<![\w.]){found[3]}\.", lambda _: "", text)}


def add_spare_parameter(texts: Texts, path: Path, found: re.Match, rng: random.Random) -> Texts:
    """Gives a function or method a first parameter, and each call an argument for it."""

    def call(opening: re.Match) -> str:
        return f"{opening[0]}{rng.choice(SPARE_ARGUMENTS)}, "

    before = r"(?<=\.)" if found[1] else r"(?<![\w.])(?<!func )(?<!\) )"
    texts = {**texts, path: replaced(found, f"{found[0]}spare int, ")}
    return {
        other: substitute_in_code(rf"{before}{found[2]}\(", call, text)
        if found[2] in text
        else text
        for other, text in texts.items()
    }


def tag_field(texts: Texts, path: Path, found: re.Match, _: random.Random) -> Texts:
    return {**texts, path: replaced(found, f'{found[0]} `spare:"x"`')}


def make_switch(texts: Texts, path: Path, found: re.Match, _: random.Random) -> Texts:
    """Turns `if a == B` or `if a != B` into `switch a`, where `case a:` takes all but B."""
    indent, subject, operator, value, more, body = found.groups()
    if re.search(r"\bbreak\b", body) or "||" in more or (operator == "!=" and "(" in subject):
        return texts
    cases = f"case {value}:\n" + (f"case {subject}:\n" if operator == "!=" else "")
    body = f"if {more.removeprefix(' && ')} {{\n{body}}}\n" if more else body
    return {**texts, path: replaced(found, f"{indent}switch {subject} {{\n{cases}{body}}}")}


def replace_default(texts: Texts, path: Path, found: re.Match, _: random.Random) -> Texts:
    """In `switch a`, a last `case a:` takes what `default:` took."""
    return {**texts, path: replaced(found, found.expand(r"\1switch \2 {\n\3\1case \2:"))}


DOT_IMPORT = Preparation(r'^(\t|import )("(?:[\w.]+/)*(\w+)")$', r"\.", import_with_dot)
SPARE_PARAMETER = Preparation(
    r"^func (\([^)]*\) )?(?!Test|Benchmark|Fuzz|Example)(\w+)\(", "spare", add_spare_parameter
)
TAG = Preparation(FIELD, '`spare:"x"`', tag_field)
SWITCH_FOR_IF = Preparation(
    r"^(\t+)if ([\w.()\[\]]+) ([=!]=) (?!nil)([a-zA-Z][\w.]*)( && .*|) \{\n((?:\1\t.*\n|\n)*)\1\}$",
    "switch",
    make_switch,
)
SWITCH_WITHOUT_DEFAULT = Preparation(
    r"^(\t+)switch ([\w.]+) \{\n((?:\1[\tc/].*\n|\n)*)\1default:(?=\n(?:\1\t.*\n|\n)*\1\})",
    "switch",
    replace_default,
)
PREPARATIONS = {
    "refactor.rewrite.eliminateDotImport": [DOT_IMPORT],
    "refactor.rewrite.removeUnusedParam": [SPARE_PARAMETER],
    "refactor.rewrite.removeTags": [TAG],
    "refactor.rewrite.fillSwitch": [SWITCH_FOR_IF, SWITCH_WITHOUT_DEFAULT],
}
