"""Runs mlir-opt and inlens. The environment variable INLENS is the program under test."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "replay"))
from runner.capabilities import CAPABILITIES  # noqa: E402
from runner.peer import Peer  # noqa: E402

INLENS = os.environ["INLENS"]
MLIR_OPT = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
SEED = int(os.environ.get("INLENS_SEED", "1"))
SCALE = int(os.environ.get("INLENS_SCALE", "1"))  # multiplies the number of random cases
SEPARATOR = "// -----\n"

if not MLIR_OPT:
    sys.exit("these tests need mlir-opt 22: on Debian, install mlir-22-tools")


def mlir_opt(text, *options):
    """The finished process, which has read each piece of the text on its own."""
    always = ["--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading"]
    command = [MLIR_OPT, *always, *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def inlens(text, *arguments):
    """The output of a command on a file that holds the text."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.mlir").write_text(text)
        command = [INLENS, *arguments, "a.mlir"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


class Editor:
    """A server with one document, which is ASCII."""

    URI = "file:///a.mlir"

    def __init__(self, **params):
        self.peer = Peer([INLENS], Path.cwd(), dict(os.environ))
        self.text = None
        self.request("initialize", {"capabilities": CAPABILITIES, **params})
        self.notify("initialized", {})

    def notify(self, method, params, **more):
        self.peer.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}))

    def request(self, method, params):
        self.notify(method, params, id=1)
        while "method" in (reply := self.peer.receive()):
            pass
        return reply.get("result")

    def open(self, text):
        if self.text is not None:
            self.notify("textDocument/didClose", {"textDocument": {"uri": self.URI}})
        self.text = text
        document = {"uri": self.URI, "languageId": "mlir", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def ask(self, feature, offset, **more):
        before = self.text[:offset]
        at = {"line": before.count("\n"), "character": offset - before.rfind("\n") - 1}
        place = {"position": at, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
        params = {"textDocument": {"uri": self.URI}, **place, **more}
        return self.request("textDocument/" + feature, params)

    def offset(self, position):
        lines = self.text.split("\n")[: position["line"]]
        return sum(len(line) + 1 for line in lines) + position["character"]

    def edited(self, workspace_edit):
        """The text after an edit, which the document does not get."""
        text = self.text
        (change,) = workspace_edit["documentChanges"]
        spans = [
            (
                self.offset(edit["range"]["start"]),
                self.offset(edit["range"]["end"]),
                edit["newText"],
            )
            for edit in change["edits"]
        ]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def quit(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        assert self.peer.wait() == 0
        self.peer.hang_up()
        self.peer.process.stdout.close()
