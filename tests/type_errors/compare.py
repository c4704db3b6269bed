"""Holds `inlens check` and the compiler to the comments in cases/.

Each file is a package. A line that ends in `// error: TEXT` must have an error whose message holds
TEXT, from both programs, and no other line may have one. A first line `// go 1.N` sets the language
version, which is 1.26 otherwise. The file is for that toolchain, or for 1.26 if that is newer, or
for the one that `, toolchain 1.N` adds. Only the files for the toolchain on PATH are compared.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

USUAL_VERSION = 26
ERROR = re.compile(r"^\S*?(\w+)\.go:(\d+):\d+: (.*)", re.MULTILINE)


def differences(case: Path, program: str, output: str) -> list[str]:
    found = defaultdict(list)
    for name, line, message in ERROR.findall(output):
        if name == case.stem:
            found[int(line)].append(message)
    faults = []
    for number, line in enumerate(case.read_text().splitlines(), 1):
        wanted = line.partition("// error: ")[2]
        is_right = any(wanted in m for m in found[number]) if wanted else not found[number]
        if not is_right:
            faults.append(f"{case}:{number}: wanted {wanted!r}, {program} gave {found[number]}")
    return faults


def versions_of(case: Path) -> tuple[int, int]:
    """The N of its language version, and of its toolchain."""
    head = re.match(r"// go 1\.(\d+)(?:, toolchain 1\.(\d+))?", case.read_text())
    language = int(head[1]) if head else USUAL_VERSION
    return language, int(head[2]) if head and head[2] else max(language, USUAL_VERSION)


def write_workspace(root: Path, cases: list[Path], toolchain: int) -> None:
    for case in cases:
        module = root / case.stem
        module.mkdir()
        (module / case.name).write_text(case.read_text())
        (module / "go.mod").write_text(
            f"module example.com/{case.stem}\ngo 1.{versions_of(case)[0]}\n"
        )
    uses = "".join(f"use ./{case.stem}\n" for case in cases)
    (root / "go.work").write_text(f"go 1.{toolchain}\n{uses}")


def main() -> int:
    toolchain = int(subprocess.check_output(["go", "env", "GOVERSION"], text=True).split(".")[1])
    cases = sorted(Path(__file__).with_name("cases").glob("*.go"))
    cases = [case for case in cases if versions_of(case)[1] == toolchain]
    targets = [f"./{case.stem}" for case in cases]
    commands = {
        "the compiler": ["go", "build", "-gcflags=-e"],
        "inlens": [str(Path(sys.argv[1]).resolve()), "check", "--engine=native"],
    }
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        write_workspace(Path(folder), cases, toolchain)
        for program, command in commands.items():
            run = subprocess.run(
                [*command, *targets], cwd=folder, capture_output=True, text=True, check=False
            )
            if run.returncode != 1:
                faults.append(f"{program} ended with status {run.returncode}: {run.stderr}")
            for case in cases:
                faults += differences(case, program, run.stdout + run.stderr)
    print("\n".join(faults) or f"{len(cases)} files agree")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
