#!/usr/bin/env python3
"""Opens the report on a built program in Chromium, and goes down its treemap to a function."""

import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from page_test import CHROMIUM

PROGRAM = Path(__file__).parents[1] / "binary" / "program"
NAME = '<img src=x onerror="document.body.remove()">'

STEPS = """{
const box = name => document.querySelector(`#treemap > [title^="${name}:"]`);
const area = element => parseFloat(element.style.width) * parseFloat(element.style.height);
const map = document.getElementById('treemap');
const seen = {name: document.querySelector('#trail button').textContent};
seen.covered = Math.round(100 * [...map.children].reduce((sum, child) => sum + area(child), 0)
  / (map.clientWidth * map.clientHeight));
box('main').click();
seen.ratio = (area(box('main.work')) / area(box('main.main'))).toFixed(2);
box('main.work').click();
seen.inside = [...map.children].map(child => child.title.replace(/: \\d+ B/, '')).sort();
seen.source = document.querySelector('#trail a').hash;
document.querySelector('#trail button').click();
seen.returned = box('runtime') !== null;
document.body.append(Object.assign(document.createElement('pre'),
  {textContent: JSON.stringify(seen)}));
}"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        page, program = Path(folder, "report.html"), Path(folder, NAME)
        build = ["go", "build", "-gcflags=-S", "-o", program]
        listing = subprocess.run(build, cwd=PROGRAM, check=True, capture_output=True, text=True)
        sizes = dict(re.findall(r"^main\.(\w+) STEXT.* size=(\d+)", listing.stderr, re.MULTILINE))
        report = [Path(sys.argv[1]).resolve(), "report", f"--binary={program}", "-o", page]
        subprocess.run(report, cwd=PROGRAM, check=True)
        page.write_text(f"{page.read_text()}<script>onload = () => {STEPS}</script>")
        flags = [f"--user-data-dir={folder}/user", "--window-size=1200,900"]
        command = [*CHROMIUM, *flags, "--virtual-time-budget=9000", "--dump-dom", page.as_uri()]
        document = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    expected = {
        "name": NAME,
        "covered": 100,
        "ratio": f"{int(sizes['work']) / int(sizes['main']):.2f}",
        "inside": ["main.middle, inlined 2 times", "own code"],
        "source": "#f1-14",
        "returned": True,
    }
    results = re.findall(r"<pre>(.*)</pre>", document)
    seen = json.loads(html.unescape(results[0])) if results else {}
    wrong = [key for key in expected if seen.get(key) != expected[key]]
    for key in wrong:
        print(f"{key}: expected {expected[key]!r}, saw {seen.get(key)!r}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
