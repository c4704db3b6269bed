"""Each refactoring at randomly drawn places, judged by the packages' own tests and by gofmt.

It works on a copy: of small standard packages, or with -C of a module. A round makes many
refactorings in one package, each on the result of the last, and then runs its tests once. If they
fail, bisection finds the refactoring to blame. A line for each kind gives its counts. Where a
package has no more places for a kind, preparations.py makes one from its code.

applied      refactorings that were offered and made
refused      offered, and then refused with a reason
broken       applied, and the package no longer compiles or passes its tests
unformatted  applied to a formatted file, which gofmt would then change
uncommented  applied, and a comment is gone
kinds        those that were applied at least once
fewest       places, applied or refused, of the kind that has the fewest
prepared     places that were made by a preparation
"""

import bisect
import itertools
import random
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

import corpus
import lsp
from preparations import FIELD, PREPARATIONS, Texts
from renames import offset_of

PACKAGES = [
    *("container/list", "container/ring", "encoding/ascii85", "encoding/base32", "encoding/csv"),
    *("encoding/pem", "go/build/constraint", "go/constant", "regexp/syntax", "text/tabwriter"),
    *("text/template/parse", "encoding/xml", "text/scanner", "net/mail"),
    *("image/color", "mime/quotedprintable", "database/sql/driver", "testing/quick"),
]
# Where to ask. The group is the cursor, or a place in the expression or the first statement.
WORD = r"\b([A-Za-z_])\w*"
CONSTANT = r"""[ (]([0-9"'])"""
STATEMENT = r"^\t+([a-zA-Z*_])"
PARAMETER = r"(?:(?<=\w\()|(?<=, ))(\w)(?=[^\n]*\{$)"
PLACES = {
    "refactor.extract.variable": WORD,
    "refactor.extract.variable-all": WORD,
    "refactor.extract.constant": CONSTANT,
    "refactor.extract.constant-all": CONSTANT,
    "refactor.extract.function": STATEMENT,
    "refactor.extract.method": STATEMENT,
    "refactor.extract.toNewFile": r"^(func|type|var|const) ",
    "refactor.inline.call": r"(\w)\(",
    "refactor.inline.variable": r"(\w) :=|[ (\[](\w)",
    "refactor.rewrite.fillStruct": r"\w(\{)",
    "refactor.rewrite.fillSwitch": r"\t(switch) ",
    "refactor.rewrite.invertIf": r"\} (else) \{",
    "refactor.rewrite.changeQuote": r"""[ (](["`])""",
    "refactor.rewrite.splitLines": r"(,) ",
    "refactor.rewrite.joinLines": r"(,)$",
    "refactor.rewrite.addTags": rf"(struct) \{{|{FIELD}",
    "refactor.rewrite.removeTags": r' (`)json:"\w+"`',
    "refactor.rewrite.removeUnusedParam": PARAMETER,
    "refactor.rewrite.moveParamLeft": PARAMETER,
    "refactor.rewrite.moveParamRight": PARAMETER,
    "refactor.rewrite.eliminateDotImport": r'(\.) "',
    "source.addTest": r"^(func) ",
}
SWEEPS = 5  # over the packages, each with rounds twice as long, for kinds that still lack places
TRIES = 60  # places at which to ask for one offer
AUTOMATIC = 2  # the trigger kind with which refactorings are made only when they are resolved

Offer = tuple[str, dict]  # a place and its action


def comments(texts: Texts) -> Counter[str]:
    """The words of all comments, since gofmt may lay them out anew."""
    tokens = (token for text in texts.values() for token in corpus.TOKEN.finditer(text))
    return Counter(w for t in tokens if t.lastgroup == "comment" for w in re.findall(r"\w+", t[0]))


def edited(text: str, edits: list[dict]) -> str:
    lines = text.split("\n")
    spans = [
        (offset_of(lines, e["range"]["start"]), offset_of(lines, e["range"]["end"]), e["newText"])
        for e in edits
    ]
    for start, end, new in sorted(spans, key=lambda span: span[0])[::-1]:
        text = text[:start] + new + text[end:]
    return text


@dataclass
class Step:
    kind: str
    place: str
    before: Texts
    after: Texts


@dataclass
class Package:
    """A folder, whose files the server has open."""

    folder: Path
    server: lsp.Server
    rng: random.Random
    texts: Texts = field(default_factory=dict)

    def load(self, texts: Texts) -> None:
        for path in self.texts.keys() - texts.keys():
            path.unlink()
            self.server.close(path)
        for path, text in texts.items():
            if (old := self.texts.get(path)) == text:
                continue
            path.write_text(text)
            if old is None:
                self.server.open(path, text)
            else:
                self.server.edit(path, old, 0, len(old), text)
        self.texts = texts

    def failure(self, texts: Texts) -> str:
        self.load(texts)
        done = corpus.run("go", "test", "-short", "-vet=off", "-timeout=30s", cwd=self.folder)
        return " ".join((done.stderr + done.stdout).split())[:300] if done.returncode else ""

    def unformatted(self, texts: Texts) -> set[str]:
        self.load(texts)
        return set(corpus.run("gofmt", "-l", *texts).stdout.split("\n")) - {""}

    def selection(self, kind: str, path: Path, offset: int) -> dict:
        text = self.texts[path]
        start = lsp.position(text, offset)
        if PLACES[kind] == STATEMENT:
            indentation = "\t" * start["character"]
            block = re.compile(rf".*(\n(?:{indentation}.*|))*").match(text, offset)
            assert block
            ends = re.compile(rf"\n(?={indentation}[^\t\n}}])|\Z").finditer(text, *block.span())
            end = self.rng.choice([found.start() for found in ends][:6])
            return {"start": start, "end": lsp.position(text, end)}
        if kind.startswith(("refactor.extract.variable", "refactor.extract.constant")):
            around = self.server.ask("selectionRange", path, positions=[start])[0]
            for _ in range(self.rng.randrange(4)):
                around = around.get("parent", around)
            return around["range"]
        # Of tags, only one that no test reads is removed: a cursor would take all of the struct's.
        if kind.endswith("Tags") and not text.startswith("struct", offset):
            return {"start": start, "end": lsp.position(text, offset + 1)}
        return {"start": start, "end": start}

    def action(self, kind: str, path: Path, span: dict) -> Offer | None:
        context = {"diagnostics": [], "only": [kind], "triggerKind": AUTOMATIC}
        actions = self.server.ask("codeAction", path, range=span, context=context)
        place = f"{self.folder.name}/{path.name}:{span['start']['line'] + 1}"
        return next(((place, action) for action in actions if action["kind"] == kind), None)

    def offer(self, kind: str, asked: set) -> Offer | None:
        """An action of that kind and its place, on a line at which it was not yet drawn."""
        pattern = re.compile(PLACES[kind], re.MULTILINE)
        places = [
            (path, found.start(found.lastindex or 0))
            for path, text in sorted(self.texts.items())
            for found in pattern.finditer(text)
            if PLACES[kind] != PARAMETER or text.startswith("func", line_start(text, found.start()))
        ]
        for path, offset in self.rng.sample(places, min(TRIES, len(places))):
            text = self.texts[path]
            line = text[line_start(text, offset) : offset + 80]
            if (key := (kind, path, line)) in asked:
                continue
            if offered := self.action(kind, path, self.selection(kind, path, offset)):
                asked.add(key)
                return offered
        return None

    def has_errors(self) -> bool:
        found = (self.server.ask("diagnostic", path)["items"] for path in self.texts)
        return any(item["severity"] == 1 for items in found for item in items)

    def prepare(self, kind: str, asked: set) -> Offer | None:
        """The same as `offer`, at a place that is made for it and stays loaded."""
        before = self.texts
        sites = [
            (path, found, cursor, edit)
            for site, cursor, edit in PREPARATIONS[kind]
            for path, text in sorted(before.items())
            for found in re.finditer(site, text, re.MULTILINE)
            if (kind, path, found[0]) not in asked
        ]
        for path, found, cursor, edit in self.rng.sample(sites, min(TRIES, len(sites))):
            asked.add((kind, path, found[0]))
            texts = edit(before, path, found, self.rng)
            texts = {p: text if text == before[p] else gofmt(text) for p, text in texts.items()}
            line = found.string.count("\n", 0, found.start())
            mark = re.search(cursor, "".join(texts[path].split("\n")[line : line + 1]))
            if not mark or not all(texts.values()):
                continue
            self.load(texts)
            span = {
                "start": {"line": line, "character": mark.start()},
                "end": {"line": line, "character": mark.end()},
            }
            if self.action(kind, path, span) and not self.has_errors():
                return self.action(kind, path, span)
        self.load(before)
        return None

    def apply(self, action: dict) -> bool:
        if not (resolved := self.server.request("codeAction/resolve", action)):
            return False
        texts = dict(self.texts)
        for uri, edits in resolved["edit"]["changes"].items():
            path = Path(unquote(urlparse(uri).path))
            if path.parent != self.folder:
                raise SystemExit(f"{path} lies outside the package; measure one without importers")
            texts[path] = edited(texts.get(path, ""), edits)
        self.load(texts)
        return True


def gofmt(text: str) -> str:
    """Empty if the text has a syntax error."""
    return corpus.run("gofmt", input=text).stdout


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def copy_standard(root: Path, patterns: list[str]) -> None:
    """Makes a module of the packages, less the tests that need the library's insides."""
    version = re.findall(r"go(1\.\d+)", corpus.run("go", "version").stdout)[0]
    for name in patterns:
        folder = Path(shutil.copytree(corpus.goroot() / "src" / name, root / name))
        for path in folder.glob("*_test.go"):
            text = path.read_text()
            path.write_text(text.replace(f'"{name}"\n', f'"copy.test/{name}"\n'))
            if '"internal/' in text:
                path.unlink()
        corpus.run("gofmt", "-w", *folder.glob("*.go"))
    (root / "go.mod").write_text(f"module copy.test\n\ngo {version}\n")


def first_failing(steps: list[Step], test: Callable[[Texts], str]) -> Step:
    return steps[bisect.bisect(steps[:-1], False, key=lambda step: bool(test(step.after)))]


def judge(package: Package, steps: list[Step], keep: Path | None) -> list[tuple[str, Step, str]]:
    """What went wrong in a round, and at which step it first did."""
    was_unformatted = package.unformatted(steps[0].before)
    tests: dict[str, Callable[[Texts], str]] = {
        "broken": package.failure,
        "unformatted": lambda texts: " ".join(package.unformatted(texts) - was_unformatted),
        "uncommented": lambda texts: " ".join(comments(steps[0].before) - comments(texts)),
    }
    faults = []
    for name, test in tests.items():
        if not test(steps[-1].after):
            continue
        step = first_failing(steps, test)
        faults.append((name, step, test(step.after)))
        for side, texts in (("before", step.before), ("after", step.after)) if keep else ():
            folder = Path(keep or "", step.place.replace("/", "-"), side)
            folder.mkdir(parents=True, exist_ok=True)
            for path, text in texts.items():
                (folder / path.name).write_text(text)
    return faults


def add_arguments(parser) -> None:
    parser.add_argument("folders", nargs="*", help="packages, by their folders")
    parser.add_argument("--places", type=int, default=100, help="for each refactoring")
    parser.add_argument("--round", type=int, default=6, help="places of each kind in a first round")
    parser.add_argument("--kinds", default="", help="a regular expression")
    parser.add_argument("--keep", type=Path, help="a folder for the files around each fault")
    parser.add_argument("--reasons", action="store_true", help="list the refusals too")


def measure(args) -> corpus.Report:
    rng = random.Random(args.seed)
    kinds = [kind for kind in PLACES if re.search(args.kinds, kind)]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    differences = []
    asked: set = set()
    actions: Any = lsp.CAPABILITIES["textDocument"]["codeAction"]
    actions.update(dataSupport=True, resolveSupport={"properties": ["edit"]})

    def tried(kind: str) -> int:
        return counts[kind]["applied"] + counts[kind]["refused"]

    def play_round(package: Package, wanted: list[str]) -> list[Step]:
        steps = []
        # New tests come last, or they would be drawn as places.
        for kind in sorted(rng.sample(wanted, len(wanted)), key="source.addTest".__eq__):
            before = package.texts
            offered = package.offer(kind, asked)
            if not offered and kind in PREPARATIONS:
                offered = package.prepare(kind, asked)
                counts[kind]["prepared"] += bool(offered)
            if not offered:
                continue
            is_applied = package.apply(offered[1])
            counts[kind]["applied" if is_applied else "refused"] += 1
            if is_applied:
                steps.append(Step(kind, offered[0], before, package.texts))
                continue
            package.load(before)
            if args.reasons:
                differences.append(f"{offered[0]}: {package.server.errors[-1].split(': ', 3)[-1]}")
        return steps

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "copy"
        is_standard = args.root == corpus.goroot() / "src"
        names = args.folders or (PACKAGES if is_standard else ["."])
        if is_standard:
            copy_standard(root, names)
        else:
            shutil.copytree(args.root, root)
        with lsp.Server([args.inlens], root, {"engine": "native"}) as server:
            packages = [Package(root / name, server, rng) for name in names]
            tested: set[Path] = set()
            for sweep, package in itertools.product(range(SWEEPS), packages):
                wanted = [
                    k
                    for k in kinds
                    for _ in range(min(args.round << sweep, args.places - tried(k)))
                ]
                if not wanted:
                    break
                original = {path: path.read_text() for path in package.folder.glob("*.go")}
                package.load(original)
                steps = play_round(package, wanted)
                for name, step, detail in judge(package, steps, args.keep) if steps else []:
                    if package.folder not in tested and (failure := package.failure(original)):
                        raise SystemExit(f"{package.folder.name} fails as it is: {failure}")
                    tested.add(package.folder)
                    counts[step.kind][name] += 1
                    differences.append(f"{step.place}: {step.kind}: {name}: {detail}")
                package.load(original)
                for path in original:
                    server.close(path)
                package.texts = {}
    for kind in kinds:
        print(kind, *(f"{name}={n}" for name, n in sorted(counts[kind].items())))
    total = sum(counts.values(), Counter[str]())
    figures = ("applied", "refused", "broken", "unformatted", "uncommented", "prepared")
    reach = {
        "kinds": sum(counts[kind]["applied"] > 0 for kind in kinds),
        "fewest": min(map(tried, kinds)),
    }
    return {**{name: total[name] for name in figures}, **reach}, differences
