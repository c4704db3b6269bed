// An editor with the machine code of the function at the cursor. It and the source follow each
// other's cursor.

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import { remark } from "./messages";
import { hasTab, showBeside } from "./printouts";
import type { Server } from "./server";

interface Row {
  kind: "heading" | "remark" | "source" | "instruction";
  text: string;
  note?: string;
  line?: number;
  source?: { uri: string; line: number };
}

/** The answer to inlens/listing. */
interface Listing {
  stale: boolean;
  firstLine?: number;
  lastLine?: number;
  rows: Row[];
}

const uri = vscode.Uri.from({ scheme: "inlens-listing", path: "Machine code" });

function isListing(document: vscode.TextDocument): boolean {
  return document.uri.scheme === uri.scheme;
}

function coloured(id: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({ color: new vscode.ThemeColor(id) });
}

function wholeLine(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, Number.MAX_SAFE_INTEGER);
}

export class ListingPane
  implements vscode.TextDocumentContentProvider, vscode.DefinitionProvider, vscode.Disposable
{
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  private readonly styles = {
    heading: vscode.window.createTextEditorDecorationType({ fontWeight: "bold" }),
    remark: coloured("descriptionForeground"),
    source: coloured("textLink.foreground"),
    note: coloured("editorWarning.foreground"),
    stale: vscode.window.createTextEditorDecorationType({ opacity: "0.45" }),
    partner: vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor("editor.hoverHighlightBackground"),
      overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.wordHighlightForeground"),
    }),
  };
  private readonly subscriptions: { dispose(): unknown }[];
  private listing: Listing = { stale: false, rows: [] };
  /** The editor that it follows, while it is open. */
  private source: vscode.TextEditor | undefined;
  private requests = 0;

  constructor(private readonly server: Server) {
    this.subscriptions = [
      ...Object.values(this.styles),
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(uri.scheme, this),
      vscode.languages.registerDefinitionProvider({ scheme: uri.scheme }, this),
      vscode.commands.registerCommand("inlens.showListing", (line?: number) => this.open(line)),
      server.onDidChange(() => void this.update()),
      server.onDidChangeListing(() => void this.update()),
      server.onDidChangeProfiles(() => void this.update()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.follow(textEditor);
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.paint();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isListing(document)) {
          this.paint();
        }
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0 && !hasTab(uri)) {
          this.close();
        }
      }),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  provideTextDocumentContent(): string {
    return this.listing.rows.map((row) => row.text + (row.note ?? "")).join("\n");
  }

  provideDefinition(_: unknown, position: vscode.Position): vscode.Location | undefined {
    const source = this.listing.rows[position.line]?.source;
    return source && new vscode.Location(vscode.Uri.parse(source.uri), wholeLine(source.line));
  }

  private get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find(({ document }) => isListing(document));
  }

  private async open(line?: number): Promise<void> {
    const source = this.server.atCursor()?.editor;
    if (!source) {
      return;
    }
    if (source.document.languageId !== "go") {
      remark("Only Go has machine code.");
      return;
    }
    if (typeof line === "number") {
      source.selection = new vscode.Selection(line, 0, line, 0);
    }
    const viewColumn = this.editor?.viewColumn ?? vscode.ViewColumn.Beside;
    await showBeside(uri, { viewColumn, preview: false });
    this.source = source;
    await this.update();
  }

  private close(): void {
    const { source } = this;
    const client = this.server.client;
    this.source = undefined;
    this.listing = { stale: false, rows: [] };
    this.changed.fire(uri);
    source?.setDecorations(this.styles.partner, []);
    if (source && client) {
      const place = { uri: client.code2ProtocolConverter.asUri(source.document.uri) };
      const params = { command: "inlens.closeListing", arguments: [place] };
      client.sendRequest(ExecuteCommandRequest.type, params).catch(() => undefined);
    }
  }

  /** A request that an edit outdates is followed by the server's notice, or by another. */
  private async update(): Promise<void> {
    const { source } = this;
    const client = this.server.client;
    if (!source || !client) {
      return;
    }
    const number = ++this.requests;
    const converter = client.code2ProtocolConverter;
    const params = converter.asTextDocumentPositionParams(source.document, source.selection.active);
    const listing = await client
      .sendRequest<Listing | null>("inlens/listing", params)
      .catch(() => null);
    if (listing && number === this.requests && this.source) {
      this.listing = listing;
      this.changed.fire(uri);
      this.paint();
    }
  }

  /** Only the editor with the focus leads, so that the two do not push each other. */
  private follow(editor: vscode.TextEditor | undefined): void {
    if (!this.source || !editor || editor !== vscode.window.activeTextEditor) {
      return;
    }
    const { firstLine = 0, lastLine = -1 } = this.listing;
    const { line } = editor.selection.active;
    if (isListing(editor.document)) {
      this.followListing(this.source, line);
    } else if (editor === this.source && firstLine <= line && line <= lastLine) {
      this.followSource(editor);
    } else if (editor.document.languageId === "go") {
      this.source.setDecorations(this.styles.partner, []);
      this.source = editor;
      void this.update();
    }
  }

  private markRows(line: number | undefined): vscode.Range[] {
    const rows = this.linesWhere((row) => line !== undefined && row.line === line);
    this.editor?.setDecorations(this.styles.partner, rows);
    return rows;
  }

  private followSource(source: vscode.TextEditor): void {
    const [first] = this.markRows(source.selection.active.line);
    const { editor } = this;
    source.setDecorations(this.styles.partner, []);
    if (first && editor) {
      editor.selection = new vscode.Selection(first.start, first.start);
      const start = new vscode.Range(first.start, first.start);
      editor.revealRange(start, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private followListing(source: vscode.TextEditor, row: number): void {
    const line = this.listing.rows[row]?.line;
    this.markRows(line);
    source.setDecorations(this.styles.partner, line === undefined ? [] : [wholeLine(line)]);
    if (line !== undefined) {
      source.selection = new vscode.Selection(line, 0, line, 0);
      source.revealRange(source.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private linesWhere(holds: (row: Row) => boolean): vscode.Range[] {
    return this.listing.rows.flatMap((row, line) => (holds(row) ? [wholeLine(line)] : []));
  }

  /** Colours that came before their text would move with its edits. */
  private paint(): void {
    const { editor, listing, source, styles } = this;
    if (editor?.document.getText().replaceAll("\r", "") !== this.provideTextDocumentContent()) {
      return;
    }
    for (const kind of ["heading", "remark", "source"] as const) {
      editor.setDecorations(
        styles[kind],
        this.linesWhere((row) => row.kind === kind),
      );
    }
    const notes = listing.rows.flatMap(({ text, note }, line) =>
      note ? [new vscode.Range(line, text.length, line, text.length + note.length)] : [],
    );
    editor.setDecorations(styles.note, notes);
    editor.setDecorations(
      styles.stale,
      this.linesWhere((row) => listing.stale && row.kind !== "remark"),
    );
    if (source && editor !== vscode.window.activeTextEditor) {
      this.followSource(source);
    }
  }
}
