#!/usr/bin/env python3
"""Files as editors name and count them."""

from project import INLENS, Project, Server, main


def at(line, character):
    return {"line": line, "character": character}


class Editor(Project):
    def test_a_lone_return_ends_a_line(self):
        path = self.root / "a.go"
        with Server([INLENS], self.root) as server:
            server.open(path, "package m\r\n// a\rb\nfunc F() {}\nfunc G() {}\n")
            change = {"range": {"start": at(3, 5), "end": at(3, 6)}, "text": "H"}
            document = {"uri": path.as_uri(), "version": 2}
            server.notify(
                "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
            )
            for line, name in ((3, "H"), (4, "G")):
                found = server.ask("prepareRename", path, at(line, 5))
                self.assertEqual(
                    (found["placeholder"], found["range"]["start"]), (name, at(line, 5))
                )

    def test_one_package_under_two_spellings(self):
        user = "package m\n\nvar _ = H\n"
        self.write({"a.go": user, "b.go": "package m\n"})
        link = self.outside / "link"
        link.symlink_to(self.root)
        for folder in (link, self.root):
            for first, second in ((link, self.root), (self.root, link)):
                with Server([INLENS], folder) as server:
                    server.open(first / "a.go", user)
                    server.open(second / "b.go", "package m\n\nfunc H() {}\n")
                    self.assertEqual(server.ask("diagnostic", first / "a.go")["items"], [])
                    (target,) = server.ask("definition", first / "a.go", at(2, 8))
                    self.assertEqual(target["uri"], (second / "b.go").as_uri())

    def test_one_file_open_twice_keeps_both_texts(self):
        self.write({"a.go": "package m\n"})
        link = self.outside / "link"
        link.symlink_to(self.root)
        with Server([INLENS], link) as server:
            for folder, name in ((self.root, "F"), (link, "G")):
                server.open(folder / "a.go", f"package m\nfunc {name}() {{}}\n")
            for folder, name in ((self.root, "F"), (link, "G")):
                self.assertEqual(
                    server.ask("prepareRename", folder / "a.go", at(1, 5))["placeholder"], name
                )

    def test_hidden_characters_are_escaped_in_hovers(self):
        hidden = "\x1b\u202e"
        files = {
            "a.go": (f'package m\n// C {hidden}\nconst C = "{hidden}"\n', at(2, 6)),
            "a.mlir": (f'func.func private @"a{hidden}"() {{ return }}\n', at(0, 20)),
        }
        with Server([INLENS], self.root) as server:
            for name, (text, position) in files.items():
                server.open(self.root / name, text)
                shown = server.ask("hover", self.root / name, position)["contents"]["value"]
                self.assertIn("\\x1b\\u202e", shown)
                self.assertFalse(set(hidden) & set(shown))


if __name__ == "__main__":
    main()
