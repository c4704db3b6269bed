"""`inlens asm` against the linked program, which `go tool objdump` and its own tables describe.

The functions are the package's largest and a random sample of the rest, in its test program.

sizes      of the functions, those whose size is the one that the linker recorded
offsets    of the instructions, those that start where objdump starts one
frames     of the instructions, those whose inlined calls and lines are the runtime's
bounds     of the lines with a bounds check by either, those on which -d=ssa/check_bce agrees
weights    with --bench, of the sampled functions, those whose weights are `go tool pprof`'s
ambiguous  the sampled functions besides those, for which inlens declines to place the samples
"""

import json
import random
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import corpus
from corpus import share


def add_arguments(parser) -> None:
    parser.add_argument("package", nargs="?", default="encoding/base32")
    parser.add_argument("--functions", type=int, default=30)
    parser.add_argument("--bench", metavar="REGEXP", help="profile these benchmarks")


def ask(args, *words: str | Path) -> Any:
    done = corpus.run(args.inlens, *words, "--format=json", cwd=args.root, check=True)
    return json.loads(done.stdout)


def choose(args, program: Path) -> list[dict]:
    """Declared functions that are not generic, outside the tests."""
    path = corpus.run("go", "list", args.package, cwd=args.root, check=True).stdout.strip()
    own = re.compile(re.escape(path) + r"\.(\(\*\w+\)\.|\w+\.)?(?!func\d|\w+wrap\d|init$)\w+")
    functions = [
        function
        for function in ask(args, "binary", program)["functions"]
        if own.fullmatch(function["name"])
        and re.search(r"(?<!_test)\.go$", function["path"])
        and ".init." not in function["name"]
    ]
    functions.sort(key=lambda function: -function["size"])
    half = args.functions // 2
    rest = functions[half:]
    return functions[:half] + random.Random(args.seed).sample(rest, min(half, len(rest)))


def starts(program: Path, function: dict) -> set[int]:
    pattern = "^" + re.escape(function["name"]) + "$"
    text = corpus.run("go", "tool", "objdump", "-s", pattern, program, check=True).stdout
    start = int(function["address"], 16)
    return {int(found, 16) - start for found in re.findall(r"\t(0x[0-9a-f]+)\t", text)}


def checked_lines(args) -> set[tuple[str, int]]:
    command = ["go", "list", "-export", "-gcflags=-d=ssa/check_bce", args.package]
    text = corpus.run(*command, cwd=args.root, check=True).stderr
    return {(name, int(n)) for name, n in re.findall(r"([^/\n]+\.go):(\d+):\d+: Found", text)}


def sampled(program: Path, profile: Path) -> Counter[int]:
    """The time at each address, with that of the calls made there."""
    text = corpus.run("go", "tool", "pprof", "-raw", program, profile, check=True).stdout
    addresses = dict(re.findall(r"^ *(\d+): (0x[0-9a-f]+)", text.split("Mappings")[0], re.M))
    weights: Counter[int] = Counter()
    for time, stack in re.findall(r"^ *\d+ +(\d+): ([\d ]+)$", text, re.M):
        for location in set(stack.split()):
            weights[int(addresses[location], 16)] += int(time)
    return weights


def place(frame: dict) -> tuple[str, int]:
    return Path(frame.get("path", "")).name, frame["line"]


class Comparison:
    def __init__(self, args, program: Path, profile: Path | None) -> None:
        self.args, self.program, self.profile = args, program, profile
        self.checked = checked_lines(args)
        self.weights = sampled(program, profile) if profile else Counter()
        self.asked: Counter[str] = Counter()
        self.agreed: Counter[str] = Counter()
        self.differences: list[str] = []
        self.ambiguous = 0

    def hold(self, figure: str, subject: str, got: object, want: object) -> None:
        self.asked[figure] += 1
        self.agreed[figure] += got == want
        if got != want:
            self.differences.append(f"{figure}: {subject}: inlens {got}, reference {want}")

    def hold_places(self, function: dict, code: list[dict]) -> None:
        known, start = starts(self.program, function), int(function["address"], 16)
        at = "--at=" + ",".join(hex(start + one["offset"]) for one in code)
        for one, linked in zip(
            code, ask(self.args, "binary", at, self.program)["addresses"], strict=True
        ):
            subject = f"{function['name']}+{one['offset']} {one['text']}"
            self.hold("offsets", subject, True, one["offset"] in known)
            if "path" in one["frames"][0]:
                got, want = ([place(f) for f in side["frames"]] for side in (one, linked))
                self.hold("frames", subject, got, want)

    def hold_bounds(self, function: dict, code: list[dict]) -> None:
        """The remark stands at the outermost call, and so does the failure."""
        lines = {place(one["frames"][-1]) for one in code}
        named = {place(o["frames"][-1]) for o in code if o.get("purpose") == "bounds-check"}
        for line in sorted(named | lines & self.checked):
            self.hold("bounds", f"{function['name']} {line}", line in named, line in self.checked)

    def hold_weights(self, function: dict, code: list[dict]) -> None:
        start = int(function["address"], 16)
        want = [
            sum(self.weights[start + one["offset"] + i] for i in range(one["size"])) for one in code
        ]
        if any(want):
            got = [one.get("weight") for one in code]
            wrong = [(o["offset"], g, w) for o, g, w in zip(code, got, want, strict=True) if g != w]
            self.hold("weights", function["name"], wrong[:3], [])

    def add(self, function: dict) -> None:
        options = [f"--profile={self.profile}"] if self.profile else []
        listed = ask(self.args, "asm", *options, f"{function['path']}:{function['line']}")
        own = next(f for f in listed["functions"] if f["name"] == function["name"])
        self.hold("sizes", function["name"], own["size"], function["size"])
        self.hold_places(function, own["instructions"])
        self.hold_bounds(function, own["instructions"])
        if own.get("profile") == "ambiguous":
            self.ambiguous += 1
        else:
            self.hold_weights(function, own["instructions"])


def measure(args) -> corpus.Report:
    with tempfile.TemporaryDirectory() as folder:
        program, profile = Path(folder, "tests"), Path(folder, "cpu.pprof") if args.bench else None
        build = ["go", "test", "-c", "-vet=off", "-o", program, args.package]
        corpus.run(*build, cwd=args.root, check=True)
        if profile:
            flags = [f"-test.bench={args.bench}", "-test.benchtime=300ms", "-test.run=^$"]
            corpus.run(program, *flags, f"-test.cpuprofile={profile}", check=True)
        comparison = Comparison(args, program, profile)
        for function in choose(args, program):
            comparison.add(function)
    asked = comparison.asked
    figures: dict[str, float] = {"functions": asked["sizes"], "instructions": asked["offsets"]}
    figures |= {"sampled": asked["weights"], "ambiguous": comparison.ambiguous} if profile else {}
    figures |= {name: share(comparison.agreed[name], count) for name, count in asked.items()}
    return figures, comparison.differences
