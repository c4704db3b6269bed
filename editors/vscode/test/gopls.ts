// inlens beside the real gopls, in a workspace that is not trusted.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";

import type { Project } from "./project";
import { LENS, LINE, STATUS, TREE_ROW, Workbench } from "./workbench";

async function seeOneHover(editor: Workbench, { ring }: Project): Promise<void> {
  await editor.goAfter(ring, ") Pu");
  await editor.see(STATUS, "not inlinable 84/80");
  await editor.see(".monaco-breadcrumb-item", "Push");
  await editor.command("Show or Focus Hover");
  await editor.see(".monaco-hover", "84 in all");
  await editor.see(".monaco-hover", "on pkg.go.dev");
  const signatures = editor.find(".monaco-hover .hover-row", "func (r *Ring) Push(item int)");
  assert.equal(await signatures.filter({ hasNotText: "in all" }).count(), 1);
  await editor.screenshot("gopls-hover");
  await editor.page.keyboard.press("Escape");
}

async function completeOnce(editor: Workbench, { ring }: Project): Promise<void> {
  const suggestion = ".suggest-widget .monaco-list-row";
  await editor.goAfter(ring, "{ return r.count");
  await editor.page.keyboard.type(" + r.mov");
  await editor.page.keyboard.press("Control+Space");
  await editor.see(suggestion, "moves");
  assert.equal(await editor.find(suggestion, "moves").count(), 1);
  await editor.page.keyboard.press("Escape");
}

async function seeErrorOnce(editor: Workbench): Promise<void> {
  await editor.see(STATUS, "inlining unknown");
  await editor.command("View: Focus Problems");
  await editor.see(TREE_ROW, /r\.mov undefined.*compiler/);
  assert.equal(await editor.find(TREE_ROW, "r.mov undefined").count(), 1);
  await editor.screenshot("gopls-error");
}

export async function besideGopls(project: Project): Promise<void> {
  await project.installGoExtension();
  const named = path.join(project.root, "named-program");
  fs.writeFileSync(named, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
  project.configure({ "inlens.serverPath": named });

  const workspace = { root: project.root, file: project.ring, isTrusted: false };
  await Workbench.use(project.profile, workspace, async (editor) => {
    await editor.see(STATUS, "Restricted Mode");
    await editor.see(LENS, "6/80");
    assert.ok(!fs.existsSync(`${named}.ran`));
    await seeOneHover(editor, project);
    await completeOnce(editor, project);
    await seeErrorOnce(editor);
    await editor.showLog();
    await editor.see(LINE, "in companion mode");
  });
}
