"""compare.py INLENS findings|fixes|reference [MODULE...]: holds a program to cases/.

A line that ends in `// vet: NAME` must have a finding of that analyzer, and no other line may have
any. `// vet 26: NAME` counts from Go 1.26 on, and `// vet above: NAME` for the line before.

findings    `inlens check --vet` gives them
reference   `go vet` does
fixes       each quick fix in the editor removes a finding, and brings no error
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "yardstick"))

import lsp
import vet

MARK = re.compile(r"// vet(?: (\d+|above))?: (\w+)$")
FIXED = {"assign", "composites", "hostport", "printf", "sigchanyzer", "stringintconv"}
FIXED |= {"timeformat", "unmarshal", "unreachable"}


def marked(module: Path, toolchain: int) -> set[vet.Finding]:
    found = set()
    for path in module.rglob("*.go"):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            mark = MARK.search(line)
            if mark and (mark[1] == "above" or int(mark[1] or 0) <= toolchain):
                found.add((path, number - (mark[1] == "above"), mark[2]))
    return found


def checked(inlens: str, module: Path, *options: str) -> set[vet.Finding]:
    command = [inlens, "check", "--vet", "--engine=native", "--format=json", *options, "./..."]
    done = subprocess.run(command, cwd=module, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    findings = json.loads(done.stdout)["findings"]
    return {
        (Path(f["path"]), f["line"], f["code"])
        for f in findings
        if f["severity"] in ("error", "warning")
    }


def differences(want: set[vet.Finding], got: set[vet.Finding]) -> list[str]:
    return [f"{p}:{n}: missing {name}" for p, n, name in sorted(want - got)] + [
        f"{p}:{n}: unexpected {name}" for p, n, name in sorted(got - want)
    ]


def offset(text: str, at: dict) -> int:
    return sum(map(len, text.splitlines(keepends=True)[: at["line"]])) + at["character"]


def problems(server: lsp.Server, path: Path) -> list[dict]:
    return [d for d in server.ask("diagnostic", path)["items"] if d["severity"] <= 2]


def try_fixes(server: lsp.Server, path: Path, fixed: set[str]) -> list[str]:
    faults = []
    text = path.read_text()
    server.open(path, text)
    before = problems(server, path)
    for finding in before:
        context = {"diagnostics": [finding], "only": ["quickfix"]}
        for action in server.ask("codeAction", path, range=finding["range"], context=context):
            edited = text
            edits = action["edit"]["changes"][path.as_uri()]
            for edit in sorted(edits, key=lambda e: offset(text, e["range"]["start"]))[::-1]:
                start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
                edited = server.edit(path, edited, start, end, edit["newText"])
            after = problems(server, path)
            if any(d["severity"] == 1 for d in after) or edited == text:
                faults.append(f"{path}: {action['title']} gives {after}")
            elif len(after) < len(before):
                fixed.add(finding["code"])
            server.edit(path, edited, 0, len(edited), text)
    return faults


def judge_fixes(inlens: str, module: Path) -> list[str]:
    fixed: set[str] = set()
    with lsp.Server([inlens], module) as server:
        paths = sorted(module.rglob("*.go"))
        faults = [fault for path in paths for fault in try_fixes(server, path, fixed)]
    with lsp.Server([inlens], module, {"vetOff": ["printf"]}) as server:
        path = module / "printing/printing.go"
        server.open(path, path.read_text())
        faults += [f"not turned off: {finding}" for finding in problems(server, path)]
    return faults + [f"no fix removed a finding of {name}" for name in sorted(FIXED - fixed)]


def judge_module(inlens: str, task: str, module: Path, toolchain: int) -> list[str]:
    os.environ.update(CGO_ENABLED=str(int(module.name == "native")), CC="gcc")
    want = marked(module, toolchain)
    if task == "reference":
        return differences(want, vet.vet_findings(module, "./...") or set())
    others = {finding for finding in want if finding[2] not in ("printf", "buildtag")}
    return differences(want, checked(inlens, module)) + differences(
        others, checked(inlens, module, "--vet-off=printf,buildtag")
    )


def main() -> int:
    inlens, task = str(Path(sys.argv[1]).resolve()), sys.argv[2]
    toolchain = int(subprocess.check_output(["go", "env", "GOVERSION"], text=True).split(".")[1])
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        root = Path(shutil.copytree(Path(__file__).with_name("cases"), Path(folder) / "cases"))
        if task == "fixes":
            faults = judge_fixes(inlens, root.resolve() / "current")
        modules = sorted(root.resolve() / name for name in sys.argv[3:] or os.listdir(root))
        for module in modules if task != "fixes" else []:
            if int((module / "go.mod").read_text().rpartition(".")[2]) <= toolchain:
                faults += judge_module(inlens, task, module, toolchain)
    print("\n".join(faults) or "all agree")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
