"""`inlens binary` against `go tool nm` and llvm-symbolizer, on one program built in several ways.

names      of the functions, those that both inlens and nm have, by name and address
frames     of random addresses, those whose frames are the symbolizer's, by name, file and line
stripped   of the builds, those that give the same functions under -ldflags='-s -w'
"""

import json
import os
import random
import tempfile
from pathlib import Path
from typing import Any

import corpus
from corpus import share

MARKERS = ("runtime.text", "runtime.etext")  # symbols for the two ends of Go's code


def add_arguments(parser) -> None:
    parser.add_argument("package", nargs="?", default="cmd/gofmt")
    parser.add_argument("--targets", default="linux/amd64,darwin/arm64,windows/amd64")
    parser.add_argument("--buildmode", default="default")
    parser.add_argument("--linker", metavar="CC", help="link externally, with this C compiler")
    parser.add_argument("--addresses", type=int, default=2000)


def build(args, target: str, path: Path, flags: str) -> None:
    system, arch = target.split("/")
    env = {**os.environ, "GOOS": system, "GOARCH": arch}
    if args.linker:
        env |= {"CGO_ENABLED": "1", "CC": args.linker}
        flags += " -linkmode=external"
    options = [f"-buildmode={args.buildmode}", f"-ldflags={flags}"]
    corpus.run(
        "go", "build", "-o", path, *options, args.package, cwd=args.root, env=env, check=True
    )


def read(args, *arguments: str | Path) -> Any:
    done = corpus.run(args.inlens, "binary", "--format=json", *arguments, check=True)
    return json.loads(done.stdout)


def plain(name: str) -> str:
    """Symbol tables add a mark of the ABI, and in Mach-O an underscore; they spell "·" as "."."""
    return name.removesuffix(".abi0").lstrip("_").replace("·", ".")


def unnamed(path: Path, functions: list[dict]) -> list[str]:
    symbols = set()
    for line in corpus.run("go", "tool", "nm", path, check=True).stdout.splitlines():
        address, _, rest = line.strip().partition(" ")
        if rest[:2] in ("T ", "t "):
            symbols.add((int(address, 16), plain(rest[2:])))
    start, end = sorted(address for address, name in symbols if name in MARKERS)
    listed = {(at, name) for at, name in symbols if start <= at < end and name not in MARKERS}
    own = {(int(f["address"], 16), plain(f["name"])) for f in functions}
    return [
        f"{path.name}: only {'inlens' if (at, name) in own else 'nm'} has {name} at {at:#x}"
        for at, name in sorted(own ^ listed)
    ]


def misplaced(args, path: Path, functions: list[dict]) -> list[str]:
    chance = random.Random(args.seed)
    chosen = chance.choices(functions, [f["size"] for f in functions], k=args.addresses)
    addresses = [hex(int(f["address"], 16) + chance.randrange(f["size"]) & ~3) for f in chosen]
    symbolizer = ["llvm-symbolizer-22", "--output-style=JSON", f"--obj={path}", *addresses]
    theirs = json.loads(corpus.run(*symbolizer, check=True).stdout)
    ours = read(args, "--at=" + ",".join(addresses), path)["addresses"]
    differences = []
    for own, other in zip(ours, theirs, strict=True):
        got = [(plain(f["function"]), Path(f["path"]).name, f["line"]) for f in own["frames"]]
        want = [
            (plain(f["FunctionName"]), Path(f["FileName"]).name, f["Line"]) for f in other["Symbol"]
        ]
        if got != want:
            differences.append(f"{path.name} {own['address']}: inlens {got}, symbolizer {want}")
    return differences


def measure(args) -> corpus.Report:
    targets = args.targets.split(",")
    names, frames, count, same = [], [], 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for target in targets:
            path, bare = Path(folder, target.replace("/", "-")), Path(folder, "stripped")
            build(args, target, path, "-compressdwarf=false")
            build(args, target, bare, "-s -w")
            functions = read(args, path)["functions"]
            count += len(functions)
            names += unnamed(path, functions)
            frames += misplaced(args, path, functions)
            same += functions == read(args, bare)["functions"]
    asked = args.addresses * len(targets)
    figures = {
        "functions": count,
        "names": share(count - len(names), count),
        "frames": share(asked - len(frames), asked),
        "stripped": share(same, len(targets)),
    }
    return figures, names + frames
