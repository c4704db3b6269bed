"""All that `inlens fix` offers in some packages, judged by gofmt, their tests and `inlens diff`.

Fixes are applied as overlays to a copy of the workspace, in a new git repository. `diff` sees each
alone. For the tests, the fixes for allocations are applied together as far as they do not overlap,
until each has had a turn; the measure `fixes` does that with those for inlining.

inlining, presize, builder, field_order, bounds   how many of each kind were offered
unformatted  those after which gofmt would change the file
regressing   those whose title names no loss, after which `inlens diff` finds a regression
failed       rounds of a package's tests that fail
"""

import argparse
import json
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import corpus

PACKAGES = ["debug/dwarf", "encoding/gob", "go/doc", "go/scanner", "testing/fstest"]
Fix = dict[str, Any]


def applied(path: str, fixes: list[Fix]) -> bytes:
    """Two fixes may both add the same import."""
    text = Path(path).read_bytes()
    own = [edit for fix in fixes if fix["file"] == path for edit in fix["edits"]]
    for start, end, new in sorted({(e["start"], e["end"], e["text"]) for e in own}, reverse=True):
        text = text[:start] + new.encode() + text[end:]
    return text


@contextmanager
def overlay(texts: dict[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        copies = {path: str(Path(folder, f"{index}.go")) for index, path in enumerate(texts)}
        for path, copy in copies.items():
            Path(copy).write_bytes(texts[path])
        Path(folder, "overlay.json").write_text(json.dumps({"Replace": copies}))
        yield Path(folder, "overlay.json")


def failure(root: Path, package: str, texts: dict[str, bytes], env: dict[str, str]) -> str | None:
    """The end of what the package's tests print with those texts, if they fail."""
    with overlay(texts) as file:
        words = ("test", f"-overlay={file}", "-short", "-vet=off", package)
        done = corpus.run("go", *words, cwd=root, env=env)
    return (done.stdout + done.stderr)[-600:] if done.returncode else None


def collide(one: Fix, other: Fix) -> bool:
    """Whether they are for the same function, or may not both be applied."""
    return one["file"] == other["file"] and (
        one["subject"] == other["subject"]
        or any(
            a != b and a["start"] <= b["end"] and b["start"] <= a["end"]
            for a in one["edits"]
            for b in other["edits"]
        )
    )


def rounds(fixes: list[Fix]) -> list[list[Fix]]:
    groups: list[list[Fix]] = []
    for fix in fixes:
        fitting = [group for group in groups if not any(collide(fix, each) for each in group)]
        if fitting:
            fitting[0].append(fix)
        else:
            groups.append([fix])
    return groups


class Copy:
    """The workspace in a repository that holds the given files, and ignores the rest."""

    def __init__(self, root: Path, folder: Path, files: set[str]) -> None:
        self.original, self.root = root, folder / "src"
        self.env = dict(os.environ)
        is_standard = root == corpus.goroot() / "src"
        left_out = shutil.ignore_patterns(".git", *["cmd"] * is_standard)
        shutil.copytree(root, self.root, ignore=left_out, copy_function=shutil.copyfile)
        for each, _, _ in os.walk(self.root):
            Path(each).chmod(0o755)
        if is_standard:
            for entry in corpus.goroot().iterdir():
                if entry.name not in ("src", ".git", ".gitignore"):
                    (folder / entry.name).symlink_to(entry)
            self.env["GOROOT"] = str(folder)
        (folder / ".gitignore").write_text("*\n")
        git = ("git", "-C", folder, "-c", "user.name=measure", "-c", "user.email=m@example.com")
        corpus.run(*git, "init", check=True)
        corpus.run(*git, "add", "--force", ".gitignore", *map(self.path, files), check=True)
        corpus.run(*git, "commit", "-m", "Before", check=True)

    def path(self, original: str) -> str:
        return str(self.root / Path(original).relative_to(self.original))

    def regressions(self, inlens: Path, fix: Fix) -> list[str]:
        path = self.path(fix["file"])
        with overlay({path: applied(fix["file"], [fix])}) as file:
            words = ("diff", "--format=json", "--engine=native", f"--overlay={file}", "HEAD", ".")
            done = corpus.run(inlens, *words, cwd=Path(path).parent, env=self.env)
        changes = json.loads(done.stdout)["changes"] if done.stdout else []
        found = [change["message"] for change in changes if change["regression"]]
        return found or [f"status {done.returncode}: {done.stderr}"] * (done.returncode != 0)

    def failure(self, package: str, fixes: list[Fix]) -> str | None:
        texts = {self.path(fix["file"]): applied(fix["file"], fixes) for fix in fixes}
        return failure(self.root, package, texts, self.env)


def is_formatted(text: bytes) -> bool:
    return str(corpus.run("gofmt", input=text.decode()).stdout) == text.decode()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("patterns", nargs="*", default=PACKAGES)
    parser.add_argument("--no-run", action="store_true", help="leave the packages' tests out")


def measure(args: argparse.Namespace) -> corpus.Report:
    offered = {
        package: json.loads(corpus.run_inlens(args, "fix", "--format=json", package))["fixes"]
        for package in corpus.package_files(args.root, args.patterns)
    }
    fixes = [fix for each in offered.values() for fix in each]
    faults: list[tuple[str, str]] = []
    with tempfile.TemporaryDirectory() as folder:
        copy = Copy(args.root, Path(folder).resolve(), {fix["file"] for fix in fixes})
        for fix in fixes:
            name = f"{fix['path']}:{fix['line']}: {fix['title']}"
            versions = [applied(fix["file"], chosen) for chosen in ([], [fix])]
            if list(map(is_formatted, versions)) == [True, False]:
                faults.append(("unformatted", f"{name}: gofmt would change it"))
            if not fix["hasLoss"] and (found := copy.regressions(args.inlens, fix)):
                faults.append(("regressing", f"{name}: {'; '.join(found)}"))
        for package, own in offered.items():
            for group in [] if args.no_run else rounds([f for f in own if f["kind"] != "inlining"]):
                if output := copy.failure(package, group):
                    faults.append(("failed", f"{package} fails: {output}"))
    figures = Counter(dict.fromkeys(("inlining", "presize", "builder", "field_order", "bounds"), 0))
    figures.update(fix["kind"].replace("-", "_") for fix in fixes)
    figures.update(dict.fromkeys(["unformatted", "regressing", *["failed"] * (not args.no_run)], 0))
    figures.update(figure for figure, _ in faults)
    return dict(figures), [message for _, message in faults]
