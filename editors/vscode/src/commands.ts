// The commands of the palette.

import * as path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";

import type { Server } from "./server";
import { configuration } from "./settings";

const scheme = "inlens";

const targets = [
  ...["amd64", "arm64", "386", "arm", "riscv64"].map((arch) => `linux/${arch}`),
  ...["amd64", "arm64"].map((arch) => `darwin/${arch}`),
  ...["amd64", "arm64", "386"].map((arch) => `windows/${arch}`),
  "js/wasm",
  "wasip1/wasm",
];

/** Read-only documents for what the server prints. */
class Printouts implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? "";
  }

  async show(title: string, text: string): Promise<void> {
    const uri = vscode.Uri.from({ scheme, path: title });
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    const viewColumn = vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
  }
}

async function switchTarget(): Promise<void> {
  const picked = await vscode.window.showQuickPick(
    [
      { label: "Go's default", target: "" },
      ...targets.map((target) => ({ label: target, target })),
    ],
    { title: "The target to analyse for" },
  );
  if (picked) {
    const isGlobal = vscode.workspace.workspaceFolders === undefined;
    await configuration().update("target", picked.target, isGlobal);
  }
}

/** Asks for the benchmarks' pattern, and for options such as count=6. */
async function askWhatToMeasure(): Promise<Record<string, string> | undefined> {
  const answer = await vscode.window.showInputBox({
    title: "The benchmarks to run, as for go test -bench",
    prompt: "You can add in=PACKAGE, count=N, benchtime=TIME and save=FOLDER.",
    value: ".",
  });
  if (answer === undefined) {
    return undefined;
  }
  const words = answer.split(" ").filter((word) => word !== "");
  return Object.fromEntries(
    words.map((word) => {
      const option = /^(in|count|benchtime|save)=(.*)/.exec(word);
      return [option?.[1] ?? "bench", option?.[2] ?? word];
    }),
  );
}

export function registerCommands(server: Server): vscode.Disposable[] {
  const printouts = new Printouts();

  const carryOut = async (command: string, title: string, options: object) => {
    const editor = vscode.window.activeTextEditor;
    const client = server.client;
    if (!editor || !client) {
      throw new Error("This needs a Go or MLIR file, and a running inlens server.");
    }
    const converter = client.code2ProtocolConverter;
    const place = {
      uri: converter.asUri(editor.document.uri),
      range: converter.asRange(editor.selection),
    };
    const text: unknown = await client.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: [{ ...place, ...options }],
    });
    if (typeof text === "string") {
      await printouts.show(`${path.basename(editor.document.fileName)} (${title})`, text);
    }
  };

  const onServer = (command: string, title: string) => () => carryOut(command, title, {});
  const measuring = (command: string) => async () => {
    const options = await askWhatToMeasure();
    if (options) {
      await carryOut(command, "measured", options);
    }
  };

  const commands = {
    "inlens.showExplanation": onServer("inlens.explain", "cost"),
    "inlens.showLineCosts": onServer("inlens.toggleLineCosts", "cost"),
    "inlens.showTrace": onServer("inlens.trace", "parser trace"),
    "inlens.showTokens": onServer("inlens.tokens", "tokens"),
    "inlens.benchmarkFixes": measuring("inlens.measureFixes"),
    "inlens.benchmarkEdits": measuring("inlens.measureEdits"),
    "inlens.switchTarget": switchTarget,
    "inlens.restart": () => server.restart(),
    "inlens.showLog": () => {
      server.log.show();
    },
  };
  return [
    vscode.workspace.registerTextDocumentContentProvider(scheme, printouts),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
  ];
}
