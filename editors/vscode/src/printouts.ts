// Read-only documents for what the server prints.

import * as path from "node:path";
import * as vscode from "vscode";

const scheme = "inlens";

/** Each source file has one printout for each subject. */
export function printoutUri(source: vscode.Uri, subject: string): vscode.Uri {
  return vscode.Uri.from({ scheme, path: `${path.posix.basename(source.path)} (${subject})` });
}

export function hasTab(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .some(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    );
}

/** Opens a document that the extension provides. The active editor keeps the focus. */
export async function showBeside(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  // The manifest turns off, for the second language, what only helps with source code.
  const language = /^--- .*\n\+\+\+ /.test(document.getText()) ? "diff" : "inlens-printout";
  await vscode.window.showTextDocument(
    await vscode.languages.setTextDocumentLanguage(document, language),
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, ...options },
  );
}

export class Printouts implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(
    scheme,
    this,
  );

  dispose(): void {
    vscode.Disposable.from(this.changed, this.registration).dispose();
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? "";
  }

  write(uri: vscode.Uri, text: string): void {
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
  }

  async show(uri: vscode.Uri, text: string): Promise<void> {
    this.write(uri, text);
    await showBeside(uri);
  }
}
