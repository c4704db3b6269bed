"""The remarks of the compiler and of inlens on one module, in a form that compares."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

LINE = re.compile(r"(.+?\.go):(\d+)(?::(\d+))?: (.*)")
INLINING = re.compile(
    r"can inline |cannot inline |inlining call to |(partially )?devirtualizing .* to "
    r"|function .* considered 'big'"
)
BODY = re.compile(r"(can inline .*? with cost \d+) as: .*")
# inlens quotes the source here, where the compiler prints its own tree, temporaries included.
OPERAND = re.compile(r"(?<=devirtualizing ).*(?= to )")

ESCAPING = re.compile(
    r"moved to heap: |leaking param|zero-copy |assuming .* uintptr|marking .* uintptr"
    r"|.* (escapes to heap|does not escape)$|.* ignoring self-assignment in "
)
TEMPORARY = re.compile(r"(?<=\.autotmp)_\d+")
# Go 1.27 tells the copies of a literal apart by a hash, which inlens does not work out.
HASH = re.compile(r"#[\w+/]{11}=#")


class Topic(NamedTuple):
    command: str
    flag: str
    pattern: re.Pattern


INLINE = Topic("inline", "-m=2", INLINING)
ESCAPE = Topic("escape", "-m", ESCAPING)


class Remark(NamedTuple):
    file: str
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.text}"


def go_version() -> str:
    """That of the `go` on PATH, such as "1.26"."""
    release = subprocess.check_output(["go", "env", "GOVERSION"], text=True)
    return re.findall(r"1\.\d+", release)[0]


def parse(output: str, root: Path, topic: Topic = INLINE) -> set[Remark]:
    """What is said of each package's own files."""
    found = set()
    folder = None
    for line in output.splitlines():
        if line.startswith("# "):
            path = line.removeprefix("# ")
            folder = "." if root.match(path) else path.partition("/")[2]
        elif (match := LINE.fullmatch(line)) and topic.pattern.match(match[4]):
            file = Path(os.path.relpath(root / match[1], root))
            if str(file.parent) == folder:
                text = OPERAND.sub("a call", BODY.sub(r"\1", TEMPORARY.sub("", match[4])))
                text = HASH.sub("#inlined#", text)
                found.add(Remark(str(file), int(match[2]), int(match[3] or 0), text))
    return found


def run(command: list[str], root: Path, topic: Topic, target: dict[str, str]) -> set[Remark]:
    env = {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": "", "GOWORK": "off", **target}
    done = subprocess.run(command, cwd=root, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "inlin" not in line]
        raise SystemExit(f"{command[0]} failed in {root}:\n" + "\n".join(errors[-20:]))
    return parse(done.stdout + done.stderr, root, topic)


def build_command(topic: Topic) -> list[str]:
    return ["go", "build", f"-gcflags={topic.flag}", "./..."]


def of_compiler(root: Path, topic: Topic = INLINE, **target: str) -> set[Remark]:
    return run(build_command(topic), root, topic, target)


def of_inlens(inlens: Path, root: Path, topic: Topic = INLINE, **target: str) -> set[Remark]:
    command = [str(inlens.resolve()), topic.command, "--format=gc", "--engine=native", "./..."]
    return run(command, root, topic, target)


def agree(want: set[Remark], got: set[Remark], names: tuple[str, str]) -> bool:
    """Prints what differs. Nothing to compare is a failure too."""
    differences = [(each, names[0]) for each in want - got]
    differences += [(each, names[1]) for each in got - want]
    for remark, name in sorted(differences):
        print(f"{remark}  [only {name}]")
    print(f"{names[0]} and {names[1]}: {len(want)} remarks, {len(differences)} differences")
    return bool(want) and not differences
