// Packages the extension and uses it as a person would. The costs are the Go compiler's.
// The argument is the build folder, where screenshots are left.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

import { Profile, until, Workbench, writeJson } from "./workbench";

const build = path.resolve(process.argv[2] ?? "../../build");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "inlens-"));
const project = path.join(scratch, "examples");
const ring = { folder: project, file: "ring/ring.go" };
const invoice = { folder: project, file: "invoice/invoice_test.go" };

const STATUS = ".statusbar-item";
const LINE = ".view-line";
const TREE_ROW = ".pane-body .monaco-list-row";
const NOTICE = ".notification-list-item";

async function screenshot(editor: Workbench, name: string): Promise<void> {
  await editor.page.mouse.move(0, 300);
  await editor.page.screenshot({ path: path.join(build, `vscode-${name}.png`) });
}

async function goAfter(editor: Workbench, file: string, text: string): Promise<void> {
  const lines = fs.readFileSync(path.join(project, file), "utf8").split("\n");
  const index = lines.findIndex((line) => line.includes(text));
  await editor.goTo(index + 1, (lines[index] ?? "").indexOf(text) + text.length + 1);
}

async function seeDecisionOnce(editor: Workbench): Promise<void> {
  await editor.see(".codelens-decoration", "6/80");
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await goAfter(editor, ring.file, ") Pu");
  await editor.see(STATUS, "not inlinable 84/80 (exact)");
  await editor.see(LINE, "inlined");
  await editor.see(".codelens-decoration", "84/80");
  await editor.page.locator(".squiggly-info").waitFor();
  await screenshot(editor, "decisions");

  // Problems shows identical diagnostics as one row, but the hover repeats them.
  await editor.command("Show or Focus Hover");
  await editor.see(".monaco-hover", "r.count++");
  await editor.see(".monaco-hover .marker", "84");
  assert.equal(await editor.find(".monaco-hover .marker", "84").count(), 1);
  await screenshot(editor, "hover");
  await editor.page.keyboard.press("Escape");
}

async function typeAndFix(editor: Workbench): Promise<void> {
  await goAfter(editor, ring.file, "{ return r.count");
  await editor.see(STATUS, "inlinable 3/80");
  await editor.page.keyboard.type(" + 1");
  await editor.see(STATUS, "inlinable 5/80");
  await goAfter(editor, ring.file, ") Pu");
  await editor.see(STATUS, "not inlinable 86/80");
  await editor.command("File: Revert File");
  await editor.see(STATUS, "not inlinable 84/80");

  await editor.page.keyboard.press("Control+.");
  await editor.see(".action-widget .monaco-list-row.focused", "84");
  await screenshot(editor, "fix");
  await editor.page.keyboard.press("Enter");
  await editor.see(STATUS, "inlinable 79/80");
  await editor.page.keyboard.press("Control+S");
  await until("the compiler to inline Push", () =>
    execFileSync("sh", ["-c", "go build -gcflags=-m 2>&1"], { cwd: path.join(project, "ring") })
      .toString()
      .includes("can inline (*Ring).Push"),
  );
}

async function useCommands(editor: Workbench): Promise<void> {
  await editor.command("inlens: Explain Function");
  await editor.see(LINE, "84 in all");
  await screenshot(editor, "explain");
  await editor.command("inlens: Show Parser Trace");
  await editor.see(LINE, "file (");
  await editor.command("View: Close Editors in Other Groups");
  await editor.command("inlens: Switch Target");
  await editor.find(".quick-input-list .monaco-list-row", "linux/386").click();
  await editor.see(STATUS, "linux/386");
}

async function followListing(editor: Workbench): Promise<void> {
  const partners = editor.page.locator('.view-overlays [class*="TextEditorDecorationType"]');
  await goAfter(editor, ring.file, "item := *r.slot(0)");
  await editor.command("inlens: Show Machine Code");
  await editor.see(LINE, "inlined ring.(*Ring).slot");
  await partners.first().waitFor({ state: "attached" });
  await editor.see(".codelens-decoration", "B, frame");
  await screenshot(editor, "listing");

  await editor
    .find(LINE, "│ if r.Len() == 0 {")
    .first()
    .click({ position: { x: 20, y: 5 } });
  await editor.command("View: Focus First Editor Group");
  await editor.see(STATUS, "Ln 23, Col 1");
  await goAfter(editor, ring.file, "{ return r.count");
  await editor.see(LINE, "(*Ring).Len: ");
  await editor.page.keyboard.type(" + 4321");
  await editor.see(LINE, "$4321");
  await screenshot(editor, "listing-edited");
  await editor.page.keyboard.type(" + lost");
  await editor.see(LINE, "ring.go:16: undefined: lost");
  await editor.see(LINE, "STALE");
  await editor.see(".codelens-decoration", "stale: can inline");
  await editor.see(LINE, "$4321");
  await screenshot(editor, "listing-stale");
  await editor.command("File: Revert File");
  await editor.command("View: Close Editors in Other Groups");
}

async function useMlir(editor: Workbench): Promise<void> {
  await editor.openFile("scale.mlir");
  await editor.see(STATUS, "MLIR");
  await editor.find(LINE, "func.call @twice").filter({ hasText: "inlined" }).waitFor();
  await screenshot(editor, "mlir");
}

async function runFromLens(editor: Workbench): Promise<void> {
  await editor.openFile("lit.mlir");
  await editor.find(".codelens-decoration a", "run").click();
  await editor.see(NOTICE, "failed at line 2");
  await goAfter(editor, "lit.mlir", "CHECK: @");
  await editor.page.keyboard.type("right_");
  await editor.find(".codelens-decoration a", "run").filter({ hasNotText: "failed" }).click();
  await editor.see(".codelens-decoration", "passed");
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("File: Revert File");
}

async function profileFromLens(editor: Workbench): Promise<void> {
  await editor.find(".codelens-decoration a", "run and profile").click();
  await editor.see(NOTICE, "allocs/op");
  await editor.command("Notifications: Clear All Notifications");
  await editor.find(TREE_ROW, "of bytes: concatenation copies all of text").click();
  await editor.find(LINE, "text += line.Name").filter({ hasText: "% of bytes" }).waitFor();
  await editor.see(".codelens-decoration", "% of bytes");
  const coloured = editor.page.locator('.view-overlays [class*="TextEditorDecorationType"]');
  await coloured.first().waitFor({ state: "attached" });
  await screenshot(editor, "profile");
  await editor.command("inlens: Measure Fixes at Cursor");
  await editor.see(".quick-input-widget", "The benchmarks to run");
  await editor.page.keyboard.type("Invoice count=6 benchtime=20x");
  await editor.page.keyboard.press("Enter");
  await editor.find(LINE, "allocations").filter({ hasText: "better" }).waitFor();
  await screenshot(editor, "measured");
  await editor.command("inlens: Clear Profile");
  await until("the heat to go", async () => (await coloured.count()) === 0);
}

async function loseServer(editor: Workbench): Promise<void> {
  const settings = path.join(project, ".vscode", "settings.json");
  assert.equal(await editor.find(NOTICE, "inlens").count(), 0);
  for (const [program, message] of [
    ["no-such-program", "names no program"],
    ["/bin/false", "has stopped"],
  ] as const) {
    writeJson(settings, { "inlens.serverPath": program });
    await editor.see(NOTICE, message);
    await editor.page.waitForTimeout(1000);
    assert.equal(await editor.find(NOTICE, "inlens").count(), 1);
    await editor.command("Notifications: Clear All Notifications");
  }
}

/** Stands in for the Go extension: only its name matters. */
async function installGoExtension(profile: Profile): Promise<void> {
  const folder = path.join(scratch, "go-extension");
  const manifest = { publisher: "golang", name: "go", version: "0.0.1", engines: { vscode: "*" } };
  writeJson(path.join(folder, "package.json"), manifest);
  const options = ["--no-dependencies", "--allow-missing-repository", "--skip-license"];
  execFileSync("vsce", ["package", ...options, "-o", "go.vsix"], { cwd: folder, stdio: "pipe" });
  await profile.install(path.join(folder, "go.vsix"));
}

async function stayPoliteAndCareful(profile: Profile): Promise<void> {
  await installGoExtension(profile);
  const named = path.join(project, "named-program");
  fs.writeFileSync(named, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
  writeJson(path.join(project, ".vscode", "settings.json"), { "inlens.serverPath": named });

  await Workbench.use(profile, { ...ring, isTrusted: false }, async (editor) => {
    await editor.see(STATUS, "Restricted Mode");
    await editor.see(".codelens-decoration", "6/80");
    assert.ok(!fs.existsSync(`${named}.ran`));
    await editor.command("inlens: Show Log");
    await editor.see(LINE, "in companion mode");
  });
}

async function main(): Promise<void> {
  fs.cpSync("../../examples", project, { recursive: true });
  fs.writeFileSync(
    path.join(project, "lit.mlir"),
    "// RUN: mlir-opt-22 %s | FileCheck-22 %s\n// CHECK: @name\nfunc.func private @right_name()\n",
  );
  execFileSync("./package", [build], { stdio: "inherit" });
  const profile = new Profile(path.join(scratch, "profile"));
  await profile.install(path.join(build, "dist", "inlens.vsix"));

  await Workbench.use(profile, { ...ring, isTrusted: true }, async (editor) => {
    await seeDecisionOnce(editor);
    await followListing(editor);
    await useCommands(editor);
    await typeAndFix(editor);
    await useMlir(editor);
    await runFromLens(editor);
    await loseServer(editor);
  });
  fs.rmSync(path.join(project, ".vscode"), { recursive: true });
  await Workbench.use(profile, { ...invoice, isTrusted: true }, profileFromLens);
  await stayPoliteAndCareful(profile);
  console.log("passed");
}

void main().finally(() => {
  fs.rmSync(scratch, { recursive: true, force: true });
});
