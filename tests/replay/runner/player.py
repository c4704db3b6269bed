"""Carries out the steps of a session. The step `verb` is the method `do_verb`."""

import inspect
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .capabilities import CAPABILITIES
from .disk import SEARCH_PATH, path_of, spelling, uri_of
from .pattern import Matcher
from .peer import PATIENCE, Peer
from .places import Source
from .script import SessionError, Step

RANGE_METHODS = ("inlayHint", "codeAction", "semanticTokens/range")
DEFAULT_PARAMETERS: dict[str, dict[str, Any]] = {
    "codeAction": {"context": {"diagnostics": []}},
    "references": {"context": {"includeDeclaration": True}},
    "formatting": {"options": {"tabSize": 4, "insertSpaces": False}},
}


def shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)[:6000]


class Player:
    def __init__(self, inlens: Path, root: Path, verbose: bool) -> None:
        self.inlens = inlens
        self.root = root
        self.verbose = verbose
        self.environment = dict(os.environ)
        self.peer: Peer | None = None
        self.is_initialized = False
        self.encoding = "utf-16"
        self.documents: dict[str, tuple[int, str]] = {}
        self.unread: list[Any] = []
        self.published: dict[str, Any] = {}
        self.legend: list[str] = []
        self.matcher = Matcher(self.source)
        self.step = Step(0, "", "")
        self.last_id = 0
        self.reply: Any = {}
        self.reply_uri = ""

    def perform(self, step: Step) -> None:
        step.rest = step.rest.replace("$root", uri_of(self.root)).replace(
            "$dir", spelling(self.root)
        )
        self.step = step
        if step.verb == "-->":
            self.server().send(step.rest)
            return
        verb = {"=": "result", "!": "error", "<--": "receive"}.get(step.verb, step.verb)
        action = getattr(self, "do_" + verb, None)
        if not action:
            raise SessionError(f"there is no step {step.verb!r}")
        try:
            inspect.signature(action).bind(*step.arguments())
        except TypeError as error:
            raise SessionError(f"{step.verb}: {error}") from None
        action(*step.arguments())

    def finish(self) -> None:
        """Ends the server properly, so that a sanitizer's report fails the session."""
        if self.peer and self.is_initialized:
            self.request("shutdown", None)
            self.notify("exit", None)
            self.do_exit(0)
        elif self.peer:
            self.peer.hang_up()
            if (status := self.peer.wait()) not in (0, 1):
                raise SessionError(f"the server ended with {status}")

    def stop(self) -> None:
        if self.peer:
            self.peer.process.kill()
            self.peer.process.wait()

    def server(self, *arguments: str) -> Peer:
        if not self.peer:
            self.peer = Peer([str(self.inlens), *arguments], self.root, self.environment)
        return self.peer

    def uri(self, name: str) -> str:
        return name if ":" in name else uri_of(self.root / name)

    def source(self, uri: str) -> Source:
        if uri in self.documents:
            return Source(self.documents[uri][1], self.encoding)
        return Source(path_of(uri).read_bytes().decode(), self.encoding)

    def send(self, **message: Any) -> None:
        if self.verbose:
            print("-->", shown(message))
        self.server().send(json.dumps({"jsonrpc": "2.0", **message}))

    def notify(self, method: str, params: Any) -> None:
        self.send(method=method, params=params)

    def receive(self) -> bool:
        """Takes in one more message, if one comes in time."""
        message = self.server().receive()
        if message is None:
            return False
        if self.verbose:
            print("<--", shown(message))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif "method" in message and "id" in message and self.is_initialized:
            self.send(id=message["id"], result=None)
        self.unread.append(message)
        return True

    def take(self, is_wanted: Callable[[Any], bool]) -> Any:
        while not any(is_wanted(message) for message in self.unread):
            if not self.receive():
                raise SessionError(f"no such message came; there were {shown(self.unread[-5:])}")
        return self.unread.pop(next(n for n, m in enumerate(self.unread) if is_wanted(m)))

    def request(self, method: str, params: Any, uri: str = "") -> None:
        self.last_id += 1
        own = f"step {self.last_id}"
        self.send(id=own, method=method, params=params)
        self.reply = self.take(lambda message: message.get("id") == own)
        self.reply_uri = uri or self.reply_uri

    def result(self) -> Any:
        if "result" not in self.reply:
            raise SessionError(f"the server answered {shown(self.reply)}")
        return self.reply["result"]

    def expect(self, pattern: Any, value: Any) -> None:
        if not self.matcher.matches(pattern, value, self.reply_uri):
            raise SessionError(f"\nexpected {shown(pattern)}\n but got {shown(value)}")

    def change(self, uri: str, text: str, change: dict[str, Any]) -> None:
        version = self.documents[uri][0] + 1
        self.documents[uri] = version, text
        document = {"uri": uri, "version": version}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )

    # The disk and the command line

    def do_file(self, name: str, text: str | None = None) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((self.step.text if text is None else text).encode())

    def do_delete(self, name: str) -> None:
        (self.root / name).unlink()

    def do_link(self, name: str, target: str) -> None:
        (self.root / name).symlink_to(target)

    def do_env(self, name: str, value: Any) -> None:
        self.environment[SEARCH_PATH if name == "PATH" else name] = str(value)

    def do_run(self, *arguments: Any) -> None:
        done = subprocess.run(
            [self.inlens, *map(str, arguments)],
            cwd=self.root,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=4 * PATIENCE,
            check=False,
        )
        out, err = done.stdout.decode(), done.stderr.decode()
        outcome = {"status": done.returncode, "out": out, "err": err}
        if out.startswith("{"):
            outcome["json"] = json.loads(out)
        self.reply = {"result": outcome}
        if self.step.block:
            self.expect({"out": self.step.text}, outcome)

    # The lifecycle

    def do_launch(self, *arguments: str) -> None:
        self.server(*arguments)

    def do_start(self, more: dict[str, Any] | None = None) -> None:
        params = {"processId": None, "rootUri": uri_of(self.root), "capabilities": CAPABILITIES}
        self.request("initialize", params | (more or {}))
        offer = self.result()["capabilities"]
        self.encoding = offer["positionEncoding"]
        self.legend = offer.get("semanticTokensProvider", {}).get("legend", {}).get("tokenTypes")
        self.is_initialized = True
        self.notify("initialized", {})

    def do_configure(self, settings: dict[str, Any]) -> None:
        self.notify("workspace/didChangeConfiguration", {"settings": {"inlens": settings}})

    def do_raw(self, text: str) -> None:
        self.server().write(text.encode("latin-1"))

    def do_hangup(self) -> None:
        self.server().hang_up()

    def do_exit(self, status: int) -> None:
        if (actual := self.server().wait()) != status:
            raise SessionError(f"the server ended with {actual}, not {status}")
        self.peer, self.is_initialized = None, False
        self.documents, self.published, self.unread = {}, {}, []

    # Documents

    def do_open(self, name: str, language: str = "") -> None:
        uri = self.uri(name)
        text = self.step.text if self.step.block else self.source(uri).text
        self.documents[uri] = 1, text
        self.published.pop(uri, None)
        language = language or Path(name).suffix[1:]
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def do_edit(self, name: str, snippet: str, new: str) -> None:
        source = self.source(self.uri(name))
        start, end = source.find(snippet)
        text = source.text[:start] + new + source.text[end:]
        self.change(self.uri(name), text, {"range": source.range(start, end), "text": new})

    def do_save(self, name: str) -> None:
        self.do_file(name, self.source(self.uri(name)).text)
        self.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(name)}})

    def do_close(self, name: str) -> None:
        del self.documents[self.uri(name)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def do_text(self, name: str) -> None:
        self.expect(self.step.text, self.source(self.uri(name)).text)

    # Questions

    def do_request(self, method: str, params: Any = None) -> None:
        self.request(method, params)

    def do_ask(self, feature: str, name: str, *more: Any) -> None:
        uri = self.uri(name)
        source = self.source(uri)
        params = {"textDocument": {"uri": uri}, **DEFAULT_PARAMETERS.get(feature, {})}
        snippet = next((part for part in more if isinstance(part, str)), None)
        start, end = source.find(snippet) if snippet else (0, len(source.text))
        if feature in RANGE_METHODS:
            params["range"] = source.range(start, end)
        elif feature == "selectionRange":
            params["positions"] = [source.position(start)]
        elif snippet:
            params["position"] = source.position(start)
        params |= next((part for part in more if isinstance(part, dict)), {})
        self.request(feature if "inlens/" in feature else f"textDocument/{feature}", params, uri)

    def do_calls(self, direction: str) -> None:
        item = self.result()[0]
        self.request(f"callHierarchy/{direction}Calls", {"item": item}, item["uri"])

    def do_command(self, command: str, name: str, snippet: str | None = None) -> None:
        argument: dict[str, Any] = {"uri": self.uri(name)}
        if snippet:
            source = self.source(argument["uri"])
            argument["range"] = source.range(*source.find(snippet))
        self.request("workspace/executeCommand", {"command": command, "arguments": [argument]})

    def do_tokens(self, name: str) -> None:
        self.do_ask("semanticTokens/full", name)
        source, data = self.source(self.uri(name)), self.result()["data"]
        tokens, line, column = [], 0, 0
        for index in range(0, len(data), 5):
            down, right, length, kind, _ = data[index : index + 5]
            line, column = line + down, right if down else column + right
            start = source.offset({"line": line, "character": column})
            end = source.offset({"line": line, "character": column + length})
            tokens.append(f"{self.legend[kind]} {source.text[start:end]}")
        self.reply = {"result": tokens}

    def action(self, title: str) -> Any:
        for action in self.result():
            if self.matcher.matches(title, action["title"], ""):
                return action
        raise SessionError(f"there is no such action among {shown(self.result())}")

    def do_resolve(self, title: str) -> None:
        self.request("codeAction/resolve", self.action(title))

    def do_apply(self, title: str | None = None) -> None:
        edit = self.action(title) if title else self.result()
        if isinstance(edit, dict) and "title" in edit:
            edit = edit["edit"]
        changes = {self.reply_uri: edit} if isinstance(edit, list) else edit.get("changes")
        if changes is None:
            changes = {c["textDocument"]["uri"]: c["edits"] for c in edit["documentChanges"]}
        for uri, edits in changes.items():
            text = self.source(uri).edited(edits)
            if uri in self.documents:
                self.change(uri, text, {"text": text})
            else:
                self.do_file(str(path_of(uri)), text)

    # Expectations

    def do_result(self, pattern: Any) -> None:
        self.expect(pattern, self.result())

    def do_error(self, pattern: Any) -> None:
        self.expect({"error": pattern}, self.reply)

    def do_receive(self, pattern: Any) -> None:
        self.take(lambda message: self.matcher.matches(pattern, message, self.reply_uri))

    def do_never(self, pattern: Any) -> None:
        self.request("$/barrier", None)
        self.expect({"$not": ["...", pattern, "..."]}, self.unread)

    def do_diagnostics(self, name: str, pattern: Any) -> None:
        uri = self.uri(name)
        wanted = {"version": self.documents[uri][0], "diagnostics": pattern}
        while not self.matcher.matches(wanted, self.published.get(uri), uri):
            if not self.receive():
                self.expect(wanted, self.published.get(uri))
