// inlens as the only server, in one folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

import type { Project } from "./project";
import { COLOURED, LENS, LINE, NOTICE, STATUS, until, Workbench } from "./workbench";

const DUMP = ["First", "Second"].map(
  (pass, index) => `// -----// IR Dump After ${pass} (pass) //----- //
func.func @f() -> i32 {
  %c = arith.constant ${String(index)} : i32
  return %c : i32
}
`,
);

const LIT_TEST = `// RUN: mlir-opt-22 %s | FileCheck-22 %s
// CHECK: @name
func.func private @right_name()
`;

async function seeDecisionOnce(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.see(LENS, "6/80");
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.goAfter(ring, ") Pu");
  await editor.see(STATUS, "not inlinable 84/80 (exact)");
  await editor.see(LINE, "inlined");
  await editor.see(LENS, "84/80");
  await editor.page.locator(".squiggly-info").waitFor();
  await editor.screenshot("decisions");

  // Problems shows identical diagnostics as one row, but the hover repeats them.
  await editor.command("Show or Focus Hover");
  await editor.see(".monaco-hover", "r.count++");
  await editor.see(".monaco-hover .marker", "(*Ring).Push: cannot inline, cost 84/80");
  assert.equal(await editor.find(".monaco-hover .marker", "84").count(), 1);
  await editor.screenshot("hover");
  await editor.page.keyboard.press("Escape");
}

async function followListing(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.goAfter(ring, "item := *r.slot(0)");
  await editor.command("inlens: Show Machine Code");
  await editor.see(LINE, "inlined ring.(*Ring).slot");
  await editor.page.locator(COLOURED).first().waitFor({ state: "attached" });
  await editor.see(LENS, "B, frame");
  await editor.screenshot("listing");

  await editor
    .find(LINE, "│ if r.Len() == 0 {")
    .first()
    .click({ position: { x: 20, y: 5 } });
  await editor.see(".editor-group-container:not(.active) .active-line-number", "23");
  await editor.command("View: Focus First Editor Group");
  await editor.see(STATUS, "Ln 23, Col 1");
  await editor.goAfter(ring, "{ return r.count");
  await editor.see(LINE, "(*Ring).Len: ");
  await editor.page.keyboard.type(" + 4321");
  await editor.see(LINE, "$4321");
  await editor.screenshot("listing-edited");
  await editor.page.keyboard.type(" + lost");
  await editor.see(LINE, "ring.go:16: undefined: lost");
  await editor.see(LINE, "STALE");
  await editor.see(LENS, "stale: can inline");
  await editor.see(LINE, "$4321");
  await editor.screenshot("listing-stale");
  await editor.command("File: Revert File");
  await editor.seeNo(LINE, "4321");
  await editor.command("View: Close Editors in Other Groups");
}

async function followExplanation(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.goAfter(ring, "clear(r.items)");
  await editor.find(STATUS, "84/80").click();
  await editor.see(LINE, "84 in all");
  await editor.screenshot("explain");

  // A callee grows, and the function moves down.
  await editor.goAfter(ring, "{ return r.count");
  await editor.page.keyboard.type(" + 1");
  await editor.see(STATUS, "inlinable 5/80");
  await editor.see(LINE, "86 in all");
  await editor.page.keyboard.press("Home");
  await editor.page.keyboard.type("\n".repeat(20));
  await editor.see(LINE, /63\s.*r\.count\+\+/);
  await editor.command("File: Revert File");
  await editor.see(LINE, "84 in all");
  await editor.command("View: Close Editors in Other Groups");
}

async function askOutsideFunctions(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.goAfter(ring, "package ring");
  await editor.command("inlens: Explain Function");
  await editor.see(STATUS, "Put the cursor in a function to explain");
  await editor.command("inlens: Toggle Line Costs");
  await editor.see(STATUS, "Put the cursor in a function to show");
  assert.equal(await editor.page.locator(`.monaco-dialog-box, ${NOTICE}`).count(), 0);
}

async function useCommands(editor: Workbench): Promise<void> {
  await editor.command("inlens: Show Parser Trace");
  await editor.see(LINE, "file (");
  await editor.command("View: Close Editors in Other Groups");
  await editor.command("inlens: Switch Target");
  await editor.choose("linux/386");
  await editor.see(STATUS, "linux/386");
}

async function fixNearMiss(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.goAfter(ring, ") Pu");
  await editor.see(STATUS, "not inlinable 84/80");
  await editor.page.keyboard.press("Control+.");
  await editor.see(".action-widget .monaco-list-row.focused", "84");
  await editor.screenshot("fix");
  await editor.page.keyboard.press("Enter");
  await editor.see(STATUS, "inlinable 79/80");
  await editor.page.keyboard.press("Control+S");
  await until("the compiler to inline Push", () =>
    spawnSync("go", ["build", "-gcflags=-m"], { cwd: path.dirname(ring) }).stderr.includes(
      "can inline (*Ring).Push",
    ),
  );
}

async function useMlir(editor: Workbench, { root }: Project): Promise<void> {
  await editor.openFile("scale.mlir");
  await editor.see(LINE, /func\.call\s@twice.*inlined/);
  await editor.goAfter(path.join(root, "scale.mlir"), "call @mea");
  await editor.find(STATUS, "not inlinable: the callee has no body").click();
  await editor.see(LINE, "line 6: func.func private @measure");
  await editor.screenshot("mlir");

  await editor.openFile("dump.mlir");
  await editor.find(`${LENS} a`, "Show what this pass changed").click();
  await editor.see(LINE, /\+\s+%c\s=\sarith\.constant\s1/);
  await editor.screenshot("pass");
  await editor.command("View: Close Editors in Other Groups");
}

async function runFromLens(editor: Workbench, { root }: Project): Promise<void> {
  await editor.openFile("lit.mlir");
  await editor.find(`${LENS} a`, "run").click();
  await editor.see(NOTICE, "failed at line 2");
  await editor.goAfter(path.join(root, "lit.mlir"), "CHECK: @");
  await editor.page.keyboard.type("right_");
  await editor.find(`${LENS} a`, /^run$/).click();
  await editor.see(LENS, "passed");
  await editor.see(NOTICE, "passed");
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("File: Revert File");
}

async function takeTour(editor: Workbench): Promise<void> {
  await editor.command("View: Close All Editors");
  await editor.command("Extensions: Show Installed Extensions");
  await editor.find(".extension-list-item", "inlens").click();
  await editor.seePicture('.extension-editor img[src*="icon.png"]');
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.command("Welcome: Open Walkthrough");
  await editor.choose("Get started with inlens");
  for (const [step, file] of [
    ["Find out why", "explain"],
    ["Start from a profile", "profile"],
    ["Read the machine code", "listing"],
    ["See each function's cost", "costs"],
  ] as const) {
    await editor.find(".getting-started-step", step).click();
    await editor.seePicture(`.getting-started-media img[srcset*="${file}.png"]`);
  }
  await editor.screenshot("walkthrough");
  await editor.find(".getting-started-step .monaco-button", "Open an Example").click();
  await editor.see(LENS, "6/80");
  await editor.screenshot("example");
}

async function loseServer(editor: Workbench, project: Project): Promise<void> {
  assert.equal(await editor.find(NOTICE, "inlens").count(), 0);
  project.configure({ "inlens.serverPath": "no-such-program" });
  await editor.see(NOTICE, "names no program");
  assert.equal(await editor.find(NOTICE, "inlens").count(), 1);
  await editor.command("Notifications: Clear All Notifications");

  project.configure({ "inlens.serverPath": "/bin/false" });
  await editor.see(NOTICE, "has stopped");
  // By then the client library has logged each failure that it would otherwise have shown.
  await editor.showLog();
  await editor.see(LINE, "exited with code 1");
  assert.equal(await editor.find(LINE, "extension.js").count(), 0, "the log has a stack trace");
  assert.equal(await editor.find(NOTICE, "inlens").count(), 1);
}

export async function alone(project: Project): Promise<void> {
  fs.writeFileSync(path.join(project.root, "dump.mlir"), DUMP.join(""));
  fs.writeFileSync(path.join(project.root, "lit.mlir"), LIT_TEST);
  const workspace = { root: project.root, file: project.ring, isTrusted: true };
  await Workbench.use(project.profile, workspace, async (editor) => {
    await seeDecisionOnce(editor, project);
    await followListing(editor, project);
    await followExplanation(editor, project);
    await askOutsideFunctions(editor, project);
    await useCommands(editor);
    await fixNearMiss(editor, project);
    await useMlir(editor, project);
    await runFromLens(editor, project);
    await takeTour(editor);
    await loseServer(editor, project);
  });
}
