// The commands of the palette.

import * as vscode from "vscode";

import { onRefusal, remark, warn } from "./messages";
import { type Printouts, printoutUri } from "./printouts";
import { execute, type Server } from "./server";
import { configuration } from "./settings";

const targets = [
  ...["amd64", "arm64", "386", "arm", "riscv64"].map((arch) => `linux/${arch}`),
  ...["amd64", "arm64"].map((arch) => `darwin/${arch}`),
  ...["amd64", "arm64", "386"].map((arch) => `windows/${arch}`),
  "js/wasm",
  "wasip1/wasm",
];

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

/** Opens a copy of the bundled example, which nothing saves. */
async function openExample(extension: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "ring.go"));
  const content = new TextDecoder().decode(bytes);
  const document = await vscode.workspace.openTextDocument({ language: "go", content });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
}

export function registerCommands(
  server: Server,
  printouts: Printouts,
  extension: vscode.Uri,
): vscode.Disposable[] {
  const carryOut = async (command: string, subject: string, options?: object) => {
    const { client, editor } = server.atCursor() ?? {};
    if (!client || !editor) {
      return;
    }
    // A benchmark may fail long after the user has looked away.
    const refused = onRefusal(options ? warn : remark);
    const { document, selection } = editor;
    const text = await execute(client, command, document, selection, options).catch(refused);
    if (typeof text === "string") {
      await printouts.show(printoutUri(document.uri, subject), text);
    }
  };

  const onServer = (command: string, subject: string) => () => carryOut(command, subject);
  const measuring = (command: string) => async () => {
    const options = server.atCursor() && (await askWhatToMeasure());
    if (options) {
      await carryOut(command, "measured", options);
    }
  };

  const commands = {
    "inlens.showLineCosts": onServer("inlens.toggleLineCosts", "cost"),
    "inlens.showTrace": onServer("inlens.trace", "parser trace"),
    "inlens.showTokens": onServer("inlens.tokens", "tokens"),
    "inlens.benchmarkFixes": measuring("inlens.measureFixes"),
    "inlens.benchmarkEdits": measuring("inlens.measureEdits"),
    "inlens.switchTarget": switchTarget,
    "inlens.openExample": () => openExample(extension),
    "inlens.restart": () => server.restart(),
    "inlens.showLog": () => {
      server.log.show();
    },
  };
  return Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run));
}
