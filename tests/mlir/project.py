"""A server on a temporary folder, with LLVM's tools on its PATH."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from tools import CAPABILITIES, INLENS, MLIR_OPT, Editor, Peer

LLVM = Path(MLIR_OPT).resolve().parent
ENVIRONMENT = {**os.environ, "PATH": f"{LLVM}:{os.environ['PATH']}"}


def run(*command, **options):
    return subprocess.run(
        command, env=ENVIRONMENT, capture_output=True, text=True, check=False, **options
    )


def line_of(diagnostic):
    return diagnostic["range"]["start"]["line"] + 1


class Project(Editor):
    """Its one document is `a.mlir`, which only `save` writes."""

    def __init__(self, test, **settings):
        folder = tempfile.TemporaryDirectory(suffix=" project")
        test.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.URI = (self.root / "a.mlir").as_uri()
        self.peer = Peer([INLENS], self.root, ENVIRONMENT)
        self.text = self.published = self.edit = None
        hello = {"capabilities": CAPABILITIES, "initializationOptions": settings}
        self.request("initialize", {"rootUri": self.root.as_uri(), **hello})
        self.notify("initialized", {})
        test.addCleanup(self.quit)

    def receive(self):
        message = self.peer.receive()
        assert message, f"the server is silent, after {json.dumps(self.published)}"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published = message["params"]["diagnostics"]
        elif message.get("method") == "workspace/applyEdit":
            self.edit = message["params"]["edit"]
        return message

    def reply(self, method, params):
        self.notify(method, params, id=1)
        while "method" in (message := self.receive()):
            pass
        return message

    def request(self, method, params):
        return self.reply(method, params).get("result")

    def open(self, text):
        super().open(text)
        self.published = self.ask("diagnostic", 0)["items"]

    def save(self):
        (self.root / "a.mlir").write_bytes(self.text.encode())

    def program(self, name, script):
        path = self.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def await_diagnostics(self, wanted):
        """The diagnostics, once `wanted` holds for one of them."""
        while not any(map(wanted, self.published)):
            self.receive()
        return self.published

    def command(self, name, line):
        """The result, or "refused: " and the reason."""
        at = {"line": line - 1, "character": self.text.split("\n")[line - 1].find("RUN:") + 1}
        argument = {"uri": self.URI, "range": {"start": at, "end": at}}
        self.edit = None
        reply = self.reply("workspace/executeCommand", {"command": name, "arguments": [argument]})
        return "refused: " + reply["error"]["message"] if "error" in reply else reply["result"]
