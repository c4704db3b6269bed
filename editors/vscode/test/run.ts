// Packages the extension and uses it as a person would. The costs are the Go compiler's.
// The arguments are the build folder, and the scenes to play if not all.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

import { alone } from "./alone";
import { everyday } from "./everyday";
import { inSeveralFolders } from "./folders";
import { besideGopls } from "./gopls";
import { Project } from "./project";
import { build } from "./workbench";

const scenes = new Map([
  ["alone", alone],
  ["everyday", everyday],
  ["folders", inSeveralFolders],
  ["gopls", besideGopls],
]);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "inlens-"));

async function main(chosen: string[]): Promise<void> {
  execFileSync("./package", [build], { stdio: "inherit" });
  for (const name of chosen.length > 0 ? chosen : scenes.keys()) {
    const scene = scenes.get(name);
    assert.ok(scene, `the scenes are ${[...scenes.keys()].join(", ")}`);
    console.time(`${name} passed`);
    await scene(await Project.create(path.join(scratch, name)));
    console.timeEnd(`${name} passed`);
  }
}

void main(process.argv.slice(3)).finally(() => {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
