#!/usr/bin/env python3
"""Under a toolchain newer than inlens knows, only the compiler's errors are certain.

The Go root here is the real one under another version. A constant beyond the limits of inlens
stands for a feature that it does not know.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DOUBLINGS = "".join(f"\tconst s{n + 1} = s{n} + s{n}\n" for n in range(25))
ACCEPTED = f'package a\n\nfunc _() {{\n\tconst s0 = "x"\n{DOUBLINGS}}}\n'
REFUSED = 'package a\n\nvar n int = "one"\n'


def rename_toolchain(root: Path) -> None:
    real = Path(subprocess.check_output(["go", "env", "GOROOT"], text=True).strip())
    (root / "bin").mkdir(parents=True)
    for name in ("go.env", "lib", "pkg", "src"):
        (root / name).symlink_to(real / name)
    shutil.copy((real / "bin" / "go").resolve(), root / "bin" / "go")
    (root / "VERSION").write_text("go1.99.0\n")
    os.environ["GOROOT"] = str(root)
    os.environ["PATH"] = f"{root / 'bin'}:{os.environ['PATH']}"


def check(inlens: Path, module: Path, text: str, engine: str) -> tuple[int, list[tuple[str, bool]]]:
    """The status, and each problem's severity and whether it is called unconfirmed."""
    (module / "a.go").write_text(text)
    command = [inlens, "check", "--format=json", f"--engine={engine}", "./..."]
    run = subprocess.run(command, cwd=module, capture_output=True, text=True, check=False)
    return run.returncode, [
        (finding["severity"], "unconfirmed" in finding["message"])
        for finding in json.loads(run.stdout)["findings"]
        if finding["severity"] in ("error", "warning")
    ]


def main() -> None:
    inlens = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module"
        module.mkdir()
        (module / "go.mod").write_text("module a\n\ngo 1.25\n")
        assert check(inlens, module, ACCEPTED, "native") == (1, [("error", False)])
        subprocess.run(["go", "build", "./..."], cwd=module, check=True)

        rename_toolchain(Path(folder) / "go")
        for text, engine, wanted in [
            (ACCEPTED, "auto", (0, [])),
            (REFUSED, "auto", (1, [("error", False)])),
            (ACCEPTED, "native", (1, [("warning", True)])),
            (REFUSED, "native", (1, [("warning", True)])),
        ]:
            found = check(inlens, module, text, engine)
            assert found == wanted, (text, engine, found)


if __name__ == "__main__":
    main()
