// A workspace of two folders, with auto save on.

import * as fs from "node:fs";
import * as path from "node:path";

import type { Project } from "./project";
import {
  COLOURED,
  LENS,
  LINE,
  NOTICE,
  STATUS,
  TREE_ROW,
  until,
  Workbench,
  writeJson,
} from "./workbench";

async function typeAndSave(editor: Workbench, file: string, text: string): Promise<void> {
  await editor.page.keyboard.type(text);
  await until("auto save", () => fs.readFileSync(file, "utf8").includes(text.trim()));
  await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
}

async function profileFromLens(editor: Workbench): Promise<void> {
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.find(`${LENS} a`, "run and profile").click();
  await editor.see(NOTICE, "allocs/op");
  await editor.command("Notifications: Clear All Notifications");
  await editor.find(TREE_ROW, "of bytes: concatenation copies all of text").click();
  await editor.see(LINE, /text\s\+=\sline\.Name.*%\sof\sbytes/);
  await editor.see(LENS, "% of bytes");
  await editor.page.locator(COLOURED).first().waitFor({ state: "attached" });
  await editor.screenshot("profile");
}

async function measureFix(editor: Workbench): Promise<void> {
  await editor.command("inlens: Measure Fixes at Cursor");
  await editor.see(".quick-input-widget", "The benchmarks to run");
  await editor.page.locator(".quick-input-box input").fill("Invoice count=6 benchtime=20x");
  await editor.page.keyboard.press("Enter");
  await editor.see(LINE, /allocations.*better/);
  await editor.screenshot("measured");
  await editor.command("View: Close Editors in Other Groups");
}

async function keepHeatThroughSaves(editor: Workbench, { invoice }: Project): Promise<void> {
  await editor.goAfter(invoice, 'text := ""');
  await typeAndSave(editor, invoice, "\n_ = 1234");
  await editor.see(TREE_ROW, "invoice.go:41, edited since");
  await editor.see(LINE, /text\s\+=\sline\.Name.*%\sof\sbytes/);
  await editor.command("inlens: Clear Profile");
  await editor.page.locator(COLOURED).first().waitFor({ state: "detached" });
}

async function followSavedEdits(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.openFile("ring.go");
  await editor.goAfter(ring, "{ return r.count");
  await editor.see(STATUS, "inlinable 3/80");
  await editor.command("inlens: Show Machine Code");
  await editor.see(LINE, "(*Ring).Len: ");
  await typeAndSave(editor, ring, " + 4321");
  await editor.see(STATUS, "inlinable 5/80");
  await editor.see(LINE, "$4321");
  await editor.seeNo(LINE, "STALE");

  // What an edit did to other functions is still told once it is saved.
  await editor.page.keyboard.press("ArrowUp");
  await typeAndSave(editor, ring, "//go:noinline");
  await editor.command("View: Focus Problems");
  await editor.see(TREE_ROW, /Pop from 50 to \d+: no longer inlinable/);
  await editor.screenshot("saved");
}

export async function inSeveralFolders(project: Project): Promise<void> {
  const root = path.join(project.root, "both.code-workspace");
  writeJson(root, {
    folders: [{ path: "ring" }, { path: "invoice" }],
    settings: { "files.autoSave": "afterDelay", "files.autoSaveDelay": 100 },
  });
  const workspace = { root, file: project.benchmark, isTrusted: true };
  await Workbench.use(project.profile, workspace, async (editor) => {
    await editor.see(LENS, "inline");
    // No file of the other folder is open yet.
    await editor.openSymbol("Drain");
    await editor.see(STATUS, "not inlinable (exact)");
    await editor.see(".tab.active", "ring.go");
    await editor.openFile("invoice_test.go");
    await profileFromLens(editor);
    await measureFix(editor);
    await keepHeatThroughSaves(editor, project);
    await followSavedEdits(editor, project);
  });
}
