// VS Code for a test: code-server on a port of the loopback, with a page of Chromium on it.

import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

// Long enough for Go to build a benchmark with an empty cache on a busy machine.
const patience = 1000 * Number(process.env["INLENS_PATIENCE"] ?? 240);

export const STATUS = ".statusbar-item";
export const LINE = ".view-line";
export const LENS = ".codelens-decoration";
export const TREE_ROW = ".pane-body .monaco-list-row";
export const NOTICE = ".notification-list-item";
export const COLOURED = '.view-overlays [class*="TextEditorDecorationType"]';
const CHOICE = ".quick-input-list .monaco-list-row";

/** The build folder, where screenshots are left. */
export const build = path.resolve(process.argv[2] ?? "../../build");

/** A folder or a .code-workspace file, and the file to open first. */
interface Workspace {
  root: string;
  file: string;
  isTrusted: boolean;
}

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.hover.delay": 1_000_000,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "files.autoSave": "off",
  "workbench.reduceMotion": "on",
  "editor.cursorBlinking": "solid",
  "git.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
};

export function writeJson(file: string, value: unknown): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify(value));
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + patience;
  while (!(await holds())) {
    if (Date.now() > deadline) {
      throw new Error(`waited in vain for ${what}`);
    }
    await sleep(100);
  }
}

/** Where code-server keeps one user's settings and extensions. */
export class Profile {
  constructor(readonly folder: string) {
    writeJson(path.join(folder, "User", "settings.json"), quietSettings);
  }

  run(...words: string[]): ChildProcess {
    const prefix = process.env["INLENS_CODE_SERVER"];
    if (!prefix) {
      throw new Error("INLENS_CODE_SERVER must name code-server's prefix; use scripts/test");
    }
    const entry = path.join(prefix, "share/code-server/out/node/entry.js");
    const places = [
      ...["--config", path.join(this.folder, "config.yaml")],
      ...["--user-data-dir", this.folder],
      ...["--extensions-dir", path.join(this.folder, "extensions")],
    ];
    return spawn(path.join(prefix, "bin/node"), [entry, ...places, ...words], {
      env: { ...process.env, VSCODE_CLI: "1", EXTENSIONS_GALLERY: "{}" },
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
  }

  async install(vsix: string): Promise<void> {
    const installer = this.run("--install-extension", vsix);
    await until(`${vsix} to be installed`, () => installer.exitCode !== null);
    assert.equal(installer.exitCode, 0);
  }
}

export class Workbench {
  private constructor(
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  /** Opens a file in a workspace, and ends all that it started once `use` has. */
  static async use(
    profile: Profile,
    workspace: Workspace,
    use: (workbench: Workbench) => Promise<void>,
  ): Promise<void> {
    const browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
    const page = await browser.newPage({ viewport: { width: 1340, height: 700 } });
    page.setDefaultTimeout(patience);
    const server = profile.run(
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none"],
      ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
      ...(workspace.isTrusted ? ["--disable-workspace-trust"] : []),
    );
    const workbench = new Workbench(server, browser, page);
    try {
      await workbench.visit(workspace);
      await use(workbench);
    } catch (failure) {
      await page.screenshot({ path: path.join(build, "vscode-failure.png") });
      throw failure;
    } finally {
      await workbench.close();
    }
  }

  private async visit({ root, file }: Workspace): Promise<void> {
    let output = "";
    this.server.stdout?.on("data", (bytes: Buffer) => (output += bytes.toString()));
    const host = () => /listening on http:\/\/([\d.:]+)/.exec(output)?.[1] ?? "";
    await until("code-server to listen", () => host() !== "");
    const payload = [["openFile", `vscode-remote://${host()}${file}`]];
    const kind = root.endsWith(".code-workspace") ? "workspace" : "folder";
    const query = new URLSearchParams({ [kind]: root, payload: JSON.stringify(payload) });
    await this.page.goto(`http://${host()}/?${query.toString()}`);
  }

  private async close(): Promise<void> {
    await this.browser.close();
    if (this.server.pid) {
      process.kill(-this.server.pid, "SIGKILL");
    }
  }

  find(selector: string, text: string | RegExp): Locator {
    return this.page.locator(selector).filter({ hasText: text, visible: true });
  }

  async see(selector: string, text: string | RegExp): Promise<void> {
    await this.find(selector, text).first().waitFor();
  }

  async seeNo(selector: string, text: string | RegExp): Promise<void> {
    await this.find(selector, text).first().waitFor({ state: "detached" });
  }

  async seePicture(selector: string): Promise<void> {
    const picture = this.page.locator(selector).first();
    await until(`${selector} to load`, () =>
      picture.evaluate((image) => image instanceof HTMLImageElement && image.naturalWidth > 0),
    );
  }

  async screenshot(name: string): Promise<void> {
    await this.page.mouse.move(200, 10);
    await this.page.screenshot({ path: path.join(build, `vscode-${name}.png`) });
  }

  /** Picks from the list that is open. */
  async choose(entry: string): Promise<void> {
    await this.find(CHOICE, entry).first().click();
  }

  /** An open list does not take up a command or a file that comes later, so it is opened again. */
  private async quickInput(text: string, entry: string): Promise<void> {
    const timeout = 5000;
    await until(`"${entry}" to be offered`, async () => {
      await this.page.keyboard.press("F1");
      return this.page
        .locator(".quick-input-box input")
        .fill(text, { timeout })
        .then(() => this.find(CHOICE, entry).first().waitFor({ timeout }))
        .then(
          () => true,
          () => false,
        );
    });
    await this.choose(entry);
  }

  command(title: string): Promise<void> {
    return this.quickInput(`>${title}`, title);
  }

  /** Opens the log at full height, as a line is only on the page while it is in view. */
  async showLog(): Promise<void> {
    await this.command("inlens: Show Log");
    await this.see(`.part.panel ${LINE}`, /./);
    await this.command("View: Toggle Maximized Panel");
  }

  async openFile(name: string): Promise<void> {
    await this.quickInput(name, name);
    await this.see(".tab.active", name);
  }

  async openSymbol(name: string): Promise<void> {
    await this.quickInput(`#${name}`, name);
  }

  /** Puts the cursor after a text, as it stands on disk in the file of the active editor. */
  async goAfter(file: string, text: string): Promise<void> {
    const lines = fs.readFileSync(file, "utf8").split("\n");
    const index = lines.findIndex((line) => line.includes(text));
    assert.ok(index >= 0, `no "${text}" in ${file}`);
    const line = String(index + 1);
    const before = lines[index]?.split(text)[0] ?? "";
    const column = String(`${before}${text}`.replaceAll("\t", "    ").length + 1);
    await this.quickInput(`:${line}:${column}`, `line ${line}`);
    await this.see(STATUS, `Ln ${line}, Col ${column}`);
  }
}
