#!/usr/bin/env python3
"""Opens the report on a profiled package in a narrow Chromium, and follows its links."""

import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from page_test import CHROMIUM

SOURCE = """package page

var Sink []byte

type Maker struct{}

func (*Maker) inlinedIntoAVeryLongNameThatMustNotPushTheFiguresOutOfSight() {
	Sink = make([]byte, 3<<20) // <img src=x>
}

//go:noinline
func (m *Maker) Run() {
	m.inlinedIntoAVeryLongNameThatMustNotPushTheFiguresOutOfSight()
	Sink = make([]byte, 1<<20)
}
"""
TEST = """package page

import "testing"

func BenchmarkRun(b *testing.B) {
	for range b.N {
		new(Maker).Run()
	}
}
"""

STEPS = """(async () => {
const all = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetHeight > 0);
const names = () => all('tbody tr').map(row => row.cells[0].textContent.slice(0, 13));
const frame = name => all('#flame button').find(button => button.textContent.includes(name));
const width = element => element.getBoundingClientRect().width;
const pause = () => new Promise(done => setTimeout(done, 500));
const seen = {first: document.querySelector('h2').textContent, rows: names()};
seen.advice = all('#advice a').map(link => link.hash);
seen.ratio = Math.round(100 * width(frame('inlinedInto')) / width(frame(').Run')));
seen.inlined = [frame('inlinedInto'), frame(').Run')].map(f => f.title.includes('(inlined)'));
frame('inlinedInto').click();
seen.widened = width(frame('inlinedInto')) === width(frame('all'));
seen.source = document.querySelector('#chosen a').hash;
seen.heat = [8, 13].map(n => document.getElementById('f1-' + n))
  .map(line => [line.className, line.querySelector('em').textContent]);
seen.figures = document.getElementById('share').getBoundingClientRect().right < innerWidth;
document.getElementById('tests').click();
seen.untested = [names().length, all('details').length];
const search = document.getElementById('search');
search.value = 'Maker.Run'; search.dispatchEvent(new Event('input'));
seen.sought = names();
document.body.style.paddingBottom = '200vh';
all('tbody a')[0].scrollIntoView();
const before = scrollY;
all('tbody a')[0].click(); await pause();
seen.left = scrollY > before;
history.back(); await pause();
seen.returned = scrollY === before;
document.body.append(Object.assign(document.createElement('pre'),
  {textContent: JSON.stringify(seen)}));
})()"""

EXPECTED = {
    "first": "What to fix first",
    "rows": ["(*Maker).Run", "BenchmarkRun", "(*Maker).inli"],
    "advice": ["#f1-8", "#f1-14"],
    "ratio": 75,
    "inlined": [True, False],
    "widened": True,
    "source": "#f1-7",
    "heat": [["h5", "75%"], ["h0", "75%"]],
    "figures": True,
    "untested": [2, 1],
    "sought": ["(*Maker).Run"],
    "left": True,
    "returned": True,
}


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        Path(folder, "go.mod").write_text("module page\n\ngo 1.25\n")
        Path(folder, "page.go").write_text(SOURCE)
        Path(folder, "page_test.go").write_text(TEST)
        flags = ["-bench=.", "-benchtime=100x", "-memprofile=heap", "-memprofilerate=1"]
        subprocess.run(["go", "test", *flags], cwd=folder, check=True, capture_output=True)
        report = [Path(sys.argv[1]).resolve(), "report", "--profile=heap", "-o", page]
        subprocess.run(report, cwd=folder, check=True)
        page.write_text(
            f"{page.read_text()}<script>onload = () => setTimeout(() => {STEPS})</script>"
        )
        flags = [f"--user-data-dir={folder}/user", "--window-size=500,500"]
        command = [*CHROMIUM, *flags, "--virtual-time-budget=9000", "--dump-dom", page.as_uri()]
        document = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    results = re.findall(r"<pre>(.*)</pre>", document)
    seen = json.loads(html.unescape(results[0])) if results else {}
    wrong = [key for key in EXPECTED if seen.get(key) != EXPECTED[key]]
    for key in wrong:
        print(f"{key}: expected {EXPECTED[key]!r}, saw {seen.get(key)!r}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
