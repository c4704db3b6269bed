// A copy of the examples, and a VS Code with the packaged extension, for one scene.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

import { build, Profile, writeJson } from "./workbench";

export class Project {
  readonly root: string;
  readonly ring: string;
  readonly invoice: string;
  readonly benchmark: string;
  readonly profile: Profile;

  private constructor(private readonly folder: string) {
    this.root = path.join(folder, "examples");
    this.ring = path.join(this.root, "ring", "ring.go");
    this.invoice = path.join(this.root, "invoice", "invoice.go");
    this.benchmark = path.join(this.root, "invoice", "invoice_test.go");
    this.profile = new Profile(path.join(folder, "profile"));
    fs.cpSync("../../examples", this.root, { recursive: true });
  }

  static async create(folder: string): Promise<Project> {
    const project = new Project(folder);
    await project.profile.install(path.join(build, "dist", "inlens.vsix"));
    return project;
  }

  /** Writes the settings of the root folder. */
  configure(settings: object): void {
    writeJson(path.join(this.root, ".vscode", "settings.json"), settings);
  }

  /** Installs test/go-extension.ts under the Go extension's name. */
  async installGoExtension(): Promise<void> {
    const cwd = path.join(this.folder, "go-extension");
    writeJson(path.join(cwd, "package.json"), {
      ...{ publisher: "golang", name: "go", version: "0.0.1", engines: { vscode: "^1.91.0" } },
      ...{ main: "main.js", activationEvents: ["onLanguage:go"] },
      capabilities: { untrustedWorkspaces: { supported: true } },
    });
    const bundling = ["--bundle", "--platform=node", "--external:vscode", "--log-level=warning"];
    execFileSync("esbuild", ["test/go-extension.ts", ...bundling, `--outfile=${cwd}/main.js`]);
    const options = ["--no-dependencies", "--allow-missing-repository", "--skip-license"];
    execFileSync("vsce", ["package", ...options, "-o", "go.vsix"], { cwd, stdio: "pipe" });
    await this.profile.install(path.join(cwd, "go.vsix"));
  }
}
