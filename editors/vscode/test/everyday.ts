// The work that gopls would otherwise do, where it needs the editor to play its part.

import * as fs from "node:fs";
import * as path from "node:path";

import type { Project } from "./project";
import { LENS, LINE, NOTICE, STATUS, TREE_ROW, until, Workbench } from "./workbench";

const ACTION = ".action-widget .monaco-list-row";

// The disk is the judge, as VS Code misses a change that comes before its watcher has started.
async function tidy(editor: Workbench, file: string): Promise<void> {
  await editor.see(LINE, "require");
  await editor.find(`${LENS} a`, "Run go mod tidy").click();
  await editor.see(STATUS, "go mod tidy has finished");
  await until("a tidy go.mod", () => !fs.readFileSync(file).includes("require"));
}

async function breakClosedFile(editor: Workbench, { invoice }: Project): Promise<void> {
  await editor.openFile("invoice.go");
  await editor.goAfter(invoice, "func Print(lines []Line");
  await editor.page.keyboard.type(", _ int");
  await editor.command("View: Focus Problems");
  await editor.see(TREE_ROW, "invoice_test.go");
  await editor.see(TREE_ROW, "not enough arguments");
  await editor.screenshot("closed");
  await editor.command("File: Revert File");
  await editor.seeNo(TREE_ROW, "not enough arguments");
  await editor.command("View: Toggle Panel Visibility");
}

async function runTest(editor: Workbench, { benchmark }: Project): Promise<void> {
  await editor.openFile("invoice_test.go");
  await editor.goAfter(benchmark, '"tea", 2');
  await editor.page.keyboard.type("0");
  await editor.find(`${LENS} a`, "run test").click();
  await editor.see(NOTICE, "TestInvoice failed");
  await editor.find(`${NOTICE} .monaco-button`, "Show Output").click();
  await editor.see(LINE, /got\s"tea\\t6000/);
  await editor.screenshot("test");
  await editor.command("View: Focus First Editor Group");
  await editor.command("File: Revert File");
  await editor.command("View: Close Editors in Other Groups");
}

async function refactor(editor: Workbench, title: string): Promise<void> {
  await editor.command("Refactor...");
  await editor.see(ACTION, title);
  await editor.screenshot("refactor");
  // The menu takes no click until the mouse has moved over it.
  await editor.find(ACTION, title).first().hover({ force: true });
  await editor.find(ACTION, title).first().click();
}

async function extractAndMove(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.openFile("ring.go");
  await editor.goAfter(ring, "r.moves++");
  await editor.page.keyboard.press("Shift+Home");
  await refactor(editor, "Extract a method");
  await editor.see(LINE, "r.newMethod()");
  await editor.command("File: Revert File");
  await editor.seeNo(LINE, "newMethod");

  await editor.goAfter(ring, ") Dra");
  await refactor(editor, "new file");
  await editor.seeNo(LINE, "visit(item)");
  await editor.command("File: Save All Files");
  const moved = path.join(path.dirname(ring), "drain.go");
  await until(
    "the new file",
    () => fs.existsSync(moved) && fs.readFileSync(moved).includes("visit(item)"),
  );
}

async function completeCall(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.openFile("ring.go");
  await editor.goAfter(ring, "r.count--");
  await editor.page.keyboard.type("; r.Pus");
  await editor.page.keyboard.press("Control+Space");
  await editor.see(".suggest-widget .monaco-list-row.focused", "Push");
  await editor.page.keyboard.press("Tab");
  await editor.see(LINE, "r.Push(");
  await editor.page.keyboard.type("7");
  await editor.see(LINE, "r.Push(7)");
  await editor.command("File: Revert File");
}

async function renamePackage(editor: Workbench, { root }: Project): Promise<void> {
  await editor.openFile("wheel.go");
  await editor.goAfter(path.join(root, "ring", "wheel", "wheel.go"), "package whe");
  await editor.see(LENS, "inline");
  await editor.page.keyboard.press("F2");
  await editor.page.locator(".rename-box input").fill("tyre");
  await editor.page.keyboard.press("Enter");
  await editor.see(".monaco-breadcrumb-item", "tyre");
  await editor.see(LINE, "package tyre");
  await editor.see(LENS, "can inline, cost 0/80");
}

export async function everyday(project: Project): Promise<void> {
  const file = path.join(path.dirname(project.invoice), "go.mod");
  fs.appendFileSync(file, "\nrequire ring v0.0.0\n\nreplace ring => ../ring\n");
  const wheel = path.join(project.root, "ring", "wheel");
  fs.mkdirSync(wheel);
  fs.writeFileSync(path.join(wheel, "wheel.go"), "package wheel\n\nfunc Turn() {}\n");
  const workspace = { root: project.root, file, isTrusted: true };
  await Workbench.use(project.profile, workspace, async (editor) => {
    await tidy(editor, file);
    await breakClosedFile(editor, project);
    await runTest(editor, project);
    await completeCall(editor, project);
    await extractAndMove(editor, project);
    await renamePackage(editor, project);
  });
}
