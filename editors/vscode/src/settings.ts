// The user's settings, as the server takes them, and where the server is.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export function configuration(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("inlens");
}

export function mode(): string {
  const chosen = configuration().get<string>("mode", "auto");
  if (chosen !== "auto") {
    return chosen;
  }
  const hasGopls =
    vscode.extensions.getExtension("golang.go") !== undefined &&
    vscode.workspace.getConfiguration("go").get("useLanguageServer", true);
  return hasGopls ? "companion" : "full";
}

export function serverSettings(): Record<string, unknown> {
  const all = vscode.workspace.getConfiguration().get<Record<string, unknown>>("inlens");
  return { ...all, mode: mode(), untrusted: !vscode.workspace.isTrusted };
}

/** A setting that names a file. A relative one lies in the workspace, and so needs its trust. */
function pathSetting(name: string): string | undefined {
  const value = configuration()
    .get<string>(name, "")
    .replace(/^~(?=[/\\])/, os.homedir());
  if (value === "" || path.isAbsolute(value)) {
    return value || undefined;
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder && vscode.workspace.isTrusted ? path.resolve(folder, value) : undefined;
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The program that the user named, or else the bundled one, or else that on PATH. */
export function findProgram(extensionPath: string): string | undefined {
  const chosen = pathSetting("serverPath");
  const onPath = (process.env["PATH"] ?? "").split(path.delimiter);
  const folders = [path.join(extensionPath, "server", "bin"), ...onPath];
  const usual = folders.filter((folder) => path.isAbsolute(folder));
  const name = process.platform === "win32" ? "inlens.exe" : "inlens";
  return (chosen ? [chosen] : usual.map((folder) => path.join(folder, name))).find(isProgram);
}

export function serverArguments(): string[] {
  const recording = pathSetting("record");
  return recording ? ["serve", "--record", recording] : ["serve"];
}
