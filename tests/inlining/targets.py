#!/usr/bin/env python3
"""Compares inlens with the compiler on what depends on the target, or on being part of Go itself.

Every function of the packages that hold intrinsics gets a caller. The callers stand in a copy of
the Go root, where they may import its internal packages, and need little else to be compiled.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import remarks

PROBE = "internal/runtime/probe"
PACKAGES = ["math", "math/bits", "sync/atomic", "internal/byteorder"]
TARGETS = ["linux/amd64", "darwin/arm64", "windows/386", "linux/arm", "linux/riscv64", "js/wasm"]
SIGNATURE = re.compile(r"^func ([A-Z]\w*)\((.*?)\) ?(.*?)(?: ?\{.*| //.*)?$", re.MULTILINE)
FIXED = """
func Widen(x int) int64       { return int64(x) }
func Narrow(x uintptr) uint32 { return uint32(x) }
func Size(x int) int {
	if unsafe.Sizeof(x) == 8 {
		return x * x
	}
	return x
}

func CallerPC() uintptr { return sys.GetCallerPC() }
func CallerSP() uintptr { return sys.GetCallerSP() }

type manual struct {
	_ sys.NotInHeap
	n int
}

var boxed any

func same[T any](x T) T               { return x }
func Shapes(m *manual, p *int) bool   { return same(m) == nil || same(p) == nil }
func Boxes(m *manual, all []manual)   { boxed = m; boxed = all }
"""


def callers(goroot: Path) -> str:
    imports = [*PACKAGES, "internal/runtime/sys", "unsafe"]
    lines = ["package probe", *(f'import "{path}"' for path in imports), FIXED]
    for path in PACKAGES:
        files = sorted((goroot / "src" / path).glob("*.go"))
        text = "".join(file.read_text() for file in files if not file.stem.endswith("_test"))
        package = path.rpartition("/")[2]
        for name, (params, results) in {m[0]: m[1:] for m in SIGNATURE.findall(text)}.items():
            names = [param.split()[0] for param in params.split(",") if param]
            call = f"{'return' if results else ''} {package}.{name}({', '.join(names)})"
            lines.append(f"func {package}{name}({params}) {results} {{ {call} }}")
    return "\n".join(lines) + "\n"


def mirror(original: Path, copy: Path, own: Path) -> None:
    """Fills `copy` with links to what `original` holds, but for real folders down to `own`."""
    copy.mkdir()
    if own.parts:
        for entry in original.iterdir():
            if entry.name != own.parts[0]:
                (copy / entry.name).symlink_to(entry)
        mirror(original / own.parts[0], copy / own.parts[0], Path(*own.parts[1:]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlens", type=Path)
    parser.add_argument("targets", nargs="*", default=TARGETS, metavar="OS/ARCH")
    args = parser.parse_args()
    original = Path(subprocess.check_output(["go", "env", "GOROOT"], text=True).strip())
    results = []
    with tempfile.TemporaryDirectory() as folder:
        goroot = Path(folder).resolve() / "go"
        mirror(original, goroot, Path("src", PROBE))
        root = goroot / "src" / PROBE
        (root / "probe.go").write_text(callers(original))
        for name in args.targets:
            target = dict(zip(("GOOS", "GOARCH"), name.split("/"), strict=True), GOROOT=str(goroot))
            for topic in (remarks.INLINE, remarks.ESCAPE):
                want = remarks.of_compiler(root, topic, **target)
                got = remarks.of_inlens(args.inlens, root, topic, **target)
                results.append(remarks.agree(want, got, (f"compiler for {name}", "inlens")))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
