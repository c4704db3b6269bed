// The status bar item. For Go it has the cost of the function at the cursor, and whether that is
// exact; for MLIR the verdict there, and why.

import * as vscode from "vscode";

import { withoutIcons } from "./messages";
import { documentSelector, type Server } from "./server";
import { configuration } from "./settings";

/** The answer to inlens/decision: that function's diagnostic. */
interface Decision {
  message: string;
  data: { inlinable?: boolean; cost?: number; budget?: number; estimate?: boolean };
}

const longestReason = 40;

function verdictOf({ inlinable }: Decision["data"]): string {
  if (inlinable === undefined) {
    return "$(question) inlining unknown";
  }
  return inlinable ? "$(check) inlinable" : "$(circle-slash) not inlinable";
}

function describeCost({ data }: Decision): string {
  const { inlinable, cost, budget, estimate } = data;
  if (inlinable === undefined) {
    return verdictOf(data);
  }
  const figures = cost === undefined ? "" : ` ${[cost, budget ?? []].flat().join("/")}`;
  return `${verdictOf(data)}${figures} (${estimate ? "estimate" : "exact"})`;
}

/** In MLIR's messages the reason follows the first colon that is not in a quoted name. */
function describeReason({ message, data }: Decision): string {
  const reason = Array.from(/^(?:[^"]|"(?:\\.|[^"\\])*")*?: (.*)/.exec(message)?.[1] ?? "");
  const shown = reason.length > longestReason ? [...reason.slice(0, longestReason), "…"] : reason;
  return shown.length > 0 ? `${verdictOf(data)}: ${withoutIcons(shown.join(""))}` : verdictOf(data);
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "cost",
    vscode.StatusBarAlignment.Right,
    101,
  );
  private readonly subscriptions: { dispose(): unknown }[];
  private pending = new vscode.CancellationTokenSource();

  constructor(private readonly server: Server) {
    this.item.name = "inlens";
    const update = () => void this.update();
    this.subscriptions = [
      this.item,
      server.onDidChange(update),
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeTextEditorSelection(update),
      vscode.languages.onDidChangeDiagnostics(update),
    ];
  }

  dispose(): void {
    this.pending.cancel();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private show(text: string, tooltip: string, command: string): void {
    const isGo = vscode.window.activeTextEditor?.document.languageId === "go";
    const target = isGo && configuration().get<string>("target", "");
    this.item.text = target ? `${text} · ${target}` : text;
    this.item.tooltip = tooltip;
    this.item.command = command;
    this.item.show();
  }

  private async update(): Promise<void> {
    this.pending.cancel();
    this.pending = new vscode.CancellationTokenSource();
    const { token } = this.pending;
    const editor = vscode.window.activeTextEditor;
    const client = this.server.client;
    if (!editor || !vscode.languages.match(documentSelector, editor.document)) {
      this.item.hide();
      return;
    }
    if (!client) {
      this.show("$(warning) inlens", "The server is not running. Start it.", "inlens.restart");
      return;
    }
    const { document, selection } = editor;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      selection.active,
    );
    const decision = await client
      .sendRequest<Decision | null>("inlens/decision", place, token)
      .catch(() => null);
    if (token.isCancellationRequested) {
      return;
    }
    const isGo = document.languageId === "go";
    if (decision) {
      const text = isGo ? describeCost(decision) : describeReason(decision);
      this.show(text, decision.message, "inlens.showExplanation");
    } else if (!isGo) {
      this.show("inlens", "Explain the calls here", "inlens.showExplanation");
    } else {
      this.show("inlens", "Switch the target", "inlens.switchTarget");
    }
  }
}
