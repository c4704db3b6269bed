// Stands in for the Go extension, which only the marketplace has: it starts the real gopls.

import { LanguageClient } from "vscode-languageclient/node";

const documentSelector = [{ language: "go", scheme: "file" }];
const client = new LanguageClient("gopls", { command: "gopls" }, { documentSelector });

export function activate(): Promise<void> {
  return client.start();
}

export function deactivate(): Promise<void> {
  return client.stop();
}
