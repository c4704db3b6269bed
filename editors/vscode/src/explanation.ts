// The Explain pane. It stays with the function or call that it was opened for, and follows edits.

import * as vscode from "vscode";
import type { Diagnostic, LanguageClient } from "vscode-languageclient/node";

import { onRefusal, remark } from "./messages";
import { hasTab, type Printouts, printoutUri } from "./printouts";
import { execute, type Server } from "./server";

const pauseAfterChange = 100;

/** What a pane explains. */
interface Subject {
  document: vscode.TextDocument;
  /** The start of its name, and the line there as it last was. */
  offset: number;
  line: { text: string; column: number };
}

function lineAt(document: vscode.TextDocument, offset: number): Subject["line"] {
  const { line, character } = document.positionAt(offset);
  return { text: document.lineAt(line).text, column: character };
}

/** Where the subject is after a change. One that replaces it, as a revert may, is searched. */
function moved({ offset, line }: Subject, change: vscode.TextDocumentContentChangeEvent): number {
  const { rangeOffset, rangeLength, text } = change;
  if (offset < rangeOffset) {
    return offset;
  }
  if (offset >= rangeOffset + rangeLength) {
    return offset + text.length - rangeLength;
  }
  const found = text.indexOf(line.text);
  return rangeOffset + (found < 0 ? 0 : found + line.column);
}

/** The name of what is at the cursor, which outlasts more edits than the cursor's own place. */
async function nameAtCursor(
  client: LanguageClient,
  { document, selection }: vscode.TextEditor,
): Promise<vscode.Position> {
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
    document,
    selection.active,
  );
  const decision = await client
    .sendRequest<Diagnostic | null>("inlens/decision", place)
    .catch(() => null);
  const name = decision && client.protocol2CodeConverter.asPosition(decision.range.start);
  return name ?? selection.active;
}

function explain(client: LanguageClient, { document, offset }: Subject): Promise<unknown> {
  const position = document.positionAt(offset);
  return execute(client, "inlens.explain", document, new vscode.Range(position, position));
}

export class ExplainPanes implements vscode.Disposable {
  /** By the pane's URI. */
  private readonly subjects = new Map<string, Subject>();
  private readonly subscriptions: { dispose(): unknown }[];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly printouts: Printouts,
  ) {
    const updateSoon = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), pauseAfterChange);
    };
    this.subscriptions = [
      vscode.commands.registerCommand("inlens.showExplanation", () => this.open()),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (["go", "mlir"].includes(event.document.languageId)) {
          this.follow(event);
          updateSoon();
        }
      }),
      // These stand for all else that moves a cost: the disk, the target, the compiler's answer.
      vscode.languages.onDidChangeDiagnostics(updateSoon),
      vscode.workspace.onDidChangeConfiguration(updateSoon),
      vscode.workspace.onDidCloseTextDocument(updateSoon),
      server.onDidChange(updateSoon),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async open(): Promise<void> {
    const { client, editor } = this.server.atCursor() ?? {};
    if (!client || !editor) {
      return;
    }
    const { document } = editor;
    const offset = document.offsetAt(await nameAtCursor(client, editor));
    const subject = { document, offset, line: lineAt(document, offset) };
    const text = await explain(client, subject).catch(onRefusal(remark));
    if (typeof text === "string") {
      const uri = printoutUri(document.uri, document.languageId === "go" ? "cost" : "verdict");
      await this.printouts.show(uri, text);
      this.subjects.set(uri.toString(), subject);
    }
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    for (const subject of this.subjects.values()) {
      if (subject.document === document) {
        for (const change of contentChanges) {
          subject.offset = moved(subject, change);
        }
        subject.line = lineAt(document, subject.offset);
      }
    }
  }

  /** Figures that can no longer be kept true give way to the reason. */
  private async textOf(subject: Subject): Promise<string> {
    const { client } = this.server;
    if (subject.document.isClosed) {
      return "The file that this explained is closed.";
    }
    const text = client ? await explain(client, subject).catch(() => null) : null;
    if (typeof text === "string") {
      return text;
    }
    return this.server.client ? "What this explained is gone." : "The server is not running.";
  }

  private async update(): Promise<void> {
    for (const [key, subject] of this.subjects) {
      const uri = vscode.Uri.parse(key);
      if (!hasTab(uri)) {
        this.subjects.delete(key);
        continue;
      }
      const text = await this.textOf(subject);
      if (this.subjects.get(key) === subject) {
        this.printouts.write(uri, text);
      }
    }
  }
}
