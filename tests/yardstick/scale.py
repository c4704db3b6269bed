"""How time and memory grow from a generated workspace of a usual size to one ten times as large.

The usual one has 100 packages and about 100,000 lines. Each package imports three earlier ones,
and all call one function of the first. Times are processor time, and every figure is the large
workspace's over the usual one's: 10 is linear, 1 is independent of size.

batch         `inlens inline ./...`
batch_memory  its peak resident size
start         from launch to the decisions of a file in the last package
keystroke     an edit in a body there, to its new cost
signature     a new declaration in the first package, to the last package's diagnostics
references    of the function that all packages call
memory        the server's peak resident size after all that
"""

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import corpus
from lsp import Server, places, position

FILES = 6
FUNCTIONS = 20
EDITS = 20
# Else the background check of closed files would count towards whatever is being timed.
SETTINGS = {"engine": "native", "closedFiles": False}
FUNCTION = """
func F{name}(values []int, item *Item) int {{
\ttotal := {callee}(nil, item)
\tfor _, value := range values {{
\t\ttotal += {shared}(value, item.count+{number})
\t}}
\treturn total
}}
"""
SHARED = """package p0

type Item struct{ count int }

func Shared(a, b int) int { return a*b + 1 }

func Leaf(values []int, item *Item) int { return len(values) }
"""


def source(package: int, file: int, rng: random.Random) -> str:
    imports = sorted({0, *(rng.randrange(max(0, package - 30), package) for _ in range(3))})
    text = f"package p{package}\n\n" + "".join(f'import "scale/p{i}"\n' for i in imports)
    if file == 0:
        text += "\ntype Item struct{ count int }\n"
        text += "\nfunc Leaf(values []int, item *Item) int { return len(values) }\n"
    calls = "".join(f" + p{i}.Leaf(nil, nil)" for i in imports)
    text += f"\nfunc Imported{file}() int {{ return 0{calls} }}\n"
    for number in range(FUNCTIONS):
        callee = f"F{file}x{number - 1}" if number % 4 else "Leaf"
        name = f"{file}x{number}"
        text += FUNCTION.format(name=name, callee=callee, shared="p0.Shared", number=number)
    return text


def generate(root: Path, packages: int, seed: int) -> None:
    rng = random.Random(seed)
    for package in range(packages):
        (root / f"p{package}").mkdir(parents=True)
        for file in range(FILES if package else 1):
            text = source(package, file, rng) if package else SHARED
            (root / f"p{package}/f{file}.go").write_text(text)
    (root / "go.mod").write_text("module scale\n\ngo 1.26\n")


def batch_costs(args, root: Path) -> dict[str, float]:
    command = [args.inlens, "inline", "--engine=native", "--format=gc", "./..."]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("inlens inline fails on the generated workspace")
    milliseconds = (usage.ru_utime + usage.ru_stime) * 1000
    return {"batch": milliseconds, "batch_memory": usage.ru_maxrss / 1024}


def server_costs(args, root: Path, packages: int) -> dict[str, float]:
    first, last = root / "p0/f0.go", root / f"p{packages - 1}/f0.go"
    texts = {first: first.read_text(), last: last.read_text()}
    with Server([args.inlens], root, SETTINGS, corpus.without_toolchain()) as server:
        clock = ~server.process.pid << 3 | 2  # as clock_getcpuclockid gives it on Linux

        def spent(action: Callable[[], object], times: int = 1) -> float:
            before = time.clock_gettime(clock)
            if not all(action() for _ in range(times)):
                raise SystemExit("the server gave an empty or wrong answer")
            return (time.clock_gettime(clock) - before) * 1000 / times

        def insert(path: Path, before: str, new: str) -> list:
            offset = texts[path].index(before)
            texts[path] = server.edit(path, texts[path], offset, offset, new)
            return server.ask("diagnostic", last)["items"]

        def find_all_references() -> bool:
            at = position(texts[first], texts[first].index("Shared"))
            reply = server.ask("references", first, at, context={"includeDeclaration": False})
            return len(places(reply)) == (packages - 1) * FILES * FUNCTIONS

        server.open(last, texts[last])
        server.diagnostics(last, bool)
        costs = {"start": time.clock_gettime(clock) * 1000}
        costs["keystroke"] = spent(lambda: insert(last, "len(values)", "1 + "), EDITS)
        server.open(first, texts[first])
        costs["signature"] = spent(lambda: insert(first, "type Item", "var _ int\n"), EDITS)
        costs["references"] = spent(find_all_references)
        costs["memory"] = server.peak_megabytes()
    return costs


def add_arguments(parser) -> None:
    parser.add_argument("--packages", type=int, default=100, help="in the usual workspace")


def measure(args) -> corpus.Report:
    costs = []
    for packages in (args.packages, 10 * args.packages):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            generate(root, packages, args.seed)
            costs.append(batch_costs(args, root) | server_costs(args, root, packages))
    usual, large = costs
    rows = [
        f"{name:<13} usual {usual[name]:9.1f}  large {large[name]:9.1f} "
        + ("MB" if "memory" in name else "ms")
        for name in usual
    ]
    return {name: large[name] / usual[name] for name in usual}, rows
