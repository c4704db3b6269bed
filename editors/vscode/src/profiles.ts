// Loaded profiles: the tree of advice, the colour of hot lines, and the commands that load them.

import * as path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type Location } from "vscode-languageclient/node";

import { onRefusal, remark, warn } from "./messages";
import type { Server } from "./server";
import { configuration } from "./settings";

interface Advice {
  location: Location;
  function: string;
  message: string;
  fix?: string;
  edited: boolean;
}

/** One element of the answer to inlens/profiles. */
interface Profile {
  sampleType: string;
  summary: string;
  advice: Advice[];
  lines: { location: Location; level: number }[];
}

const levels = [1, 2, 3, 4];
const pauseAfterTyping = 300;

function itemOfAdvice(advice: Advice): vscode.TreeItem {
  const uri = vscode.Uri.parse(advice.location.uri);
  const { line, character } = advice.location.range.start;
  const place = `${path.basename(uri.path)}:${String(line + 1)}`;
  const item = new vscode.TreeItem(advice.message);
  item.description = advice.edited ? `${place}, edited since` : place;
  item.tooltip = [
    `${place} ${advice.function}`,
    advice.message,
    ...(advice.fix ? [`A code action there offers: ${advice.fix}`] : []),
    ...(advice.edited ? ["The function was edited since, so this may no longer hold."] : []),
  ].join("\n");
  item.iconPath = new vscode.ThemeIcon(advice.edited ? "edit" : advice.fix ? "lightbulb" : "flame");
  const selection = new vscode.Range(line, character, line, character);
  item.command = { title: "Go to Line", command: "vscode.open", arguments: [uri, { selection }] };
  return item;
}

export class Profiles implements vscode.TreeDataProvider<Profile | Advice>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly colours = levels.map((level) => {
    const colour = new vscode.ThemeColor(`inlens.heat${String(level)}`);
    return vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: colour,
      overviewRulerColor: colour,
    });
  });
  private readonly subscriptions: { dispose(): unknown }[];
  private profiles: Profile[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.subscriptions = [
      ...this.colours,
      this.changed,
      vscode.window.registerTreeDataProvider("inlens.advice", this),
      server.onDidChange(() => void this.update()),
      server.onDidChangeProfiles(() => void this.update()),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.paint();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.languageId === "go" && this.profiles.length > 0) {
          clearTimeout(this.timer);
          this.timer = setTimeout(() => void this.update(), pauseAfterTyping);
        }
      }),
      vscode.commands.registerCommand("inlens.chooseProfile", () => this.choose()),
      vscode.commands.registerCommand("inlens.clearProfile", () => this.load("")),
      vscode.commands.registerCommand("inlens.toggleColdHints", toggleColdHints),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  getChildren(parent?: Profile | Advice): (Profile | Advice)[] {
    return !parent ? this.profiles : "advice" in parent ? parent.advice : [];
  }

  getTreeItem(element: Profile | Advice): vscode.TreeItem {
    if (!("advice" in element)) {
      return itemOfAdvice(element);
    }
    const item = new vscode.TreeItem(element.summary, vscode.TreeItemCollapsibleState.Expanded);
    item.tooltip = element.summary;
    return item;
  }

  private async choose(): Promise<void> {
    const title = "pprof profiles to show";
    const files = await vscode.window.showOpenDialog({ title, canSelectMany: true });
    if (files) {
      await this.load(files.map((file) => file.fsPath).join(","));
    }
  }

  private async load(paths: string): Promise<void> {
    const client = this.server.client;
    const document = vscode.workspace.textDocuments.find(({ languageId }) => languageId === "go");
    if (!client || !document) {
      remark(client ? "Open a Go file first." : "The server is not running.");
      return;
    }
    await client
      .sendRequest(ExecuteCommandRequest.type, {
        command: "inlens.loadProfile",
        arguments: [{ uri: client.code2ProtocolConverter.asUri(document.uri), path: paths }],
      })
      .catch(onRefusal(warn));
  }

  private async update(): Promise<void> {
    const hadNone = this.profiles.length === 0;
    const answer = this.server.client?.sendRequest<Profile[]>("inlens/profiles", {});
    this.profiles = (await answer?.catch(() => this.profiles)) ?? [];
    this.changed.fire(undefined);
    this.paint();
    const hasAny = this.profiles.length > 0;
    await vscode.commands.executeCommand("setContext", "inlens.hasProfile", hasAny);
    if (hadNone && hasAny) {
      await vscode.commands.executeCommand("inlens.advice.focus", { preserveFocus: true });
    }
  }

  /** A line takes its highest level in any profile. */
  private paint(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const hottest = new Map<number, number>();
      for (const { location, level } of this.profiles.flatMap((profile) => profile.lines)) {
        const { line } = location.range.start;
        if (vscode.Uri.parse(location.uri).toString() === editor.document.uri.toString()) {
          hottest.set(line, Math.max(level, hottest.get(line) ?? 0));
        }
      }
      this.colours.forEach((colour, index) => {
        const lines = [...hottest].filter(([, level]) => level === levels[index]);
        editor.setDecorations(
          colour,
          lines.map(([line]) => new vscode.Range(line, 0, line, 0)),
        );
      });
    }
  }
}

async function toggleColdHints(): Promise<void> {
  const isGlobal = vscode.workspace.workspaceFolders === undefined;
  await configuration().update("coldHints", !configuration().get("coldHints", true), isGlobal);
}
