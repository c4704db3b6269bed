// Starts the server, starts it again when it must, and reports one that is missing or has crashed.

import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  type LanguageClientOptions,
  type Location,
  LSPErrorCodes,
  ResponseError,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";

import { configuration, findProgram, mode, serverArguments, serverSettings } from "./settings";

export const documentSelector = ["go", "mlir"].flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

/** Logs what the library would show: one crash would make several notifications. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** Shows the server's own reason for refusing a request, such as a missing gofmt. */
function showRefusal(failure: unknown): undefined {
  const refusal: number = LSPErrorCodes.RequestFailed;
  if (failure instanceof ResponseError && failure.code === refusal) {
    void vscode.window.showWarningMessage(`inlens: ${failure.message}`);
    return;
  }
  throw failure;
}

/** Shows what a benchmark has measured; a cancelled one gives nothing. */
function showFigures(figures: unknown): void {
  if (typeof figures === "string") {
    void vscode.window.showInformationMessage(figures);
  }
}

/** Shows a test's outcome, which is the first line, and its output on request. */
async function showTestRun(content: unknown): Promise<void> {
  if (typeof content !== "string") {
    return;
  }
  const outcome = content.slice(0, content.indexOf("\n"));
  if (await vscode.window.showInformationMessage(outcome, "Show Output")) {
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
  }
}

/** For the commands of lenses whose results the editor would drop. */
const presenters = new Map<string, (result: unknown) => void>([
  ["inlens.profileBenchmark", showFigures],
  ["inlens.runTest", (result) => void showTestRun(result)],
  ["inlens.tidy", () => void vscode.window.setStatusBarMessage("go mod tidy has finished", 5000)],
]);

export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("inlens", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly profilesChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeProfiles = this.profilesChanged.event;
  private readonly listingChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeListing = this.listingChanged.event;

  private current: LanguageClient | undefined;
  private launchedWith = "";
  private restarting = Promise.resolve();
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(private readonly extensionPath: string) {
    const restartIfNeeded = () => {
      if (this.launchSettings() !== this.launchedWith) {
        void this.restart();
      }
    };
    this.subscriptions = [
      this.log,
      this.changed,
      this.profilesChanged,
      this.listingChanged,
      vscode.workspace.onDidChangeConfiguration(restartIfNeeded),
      vscode.workspace.onDidGrantWorkspaceTrust(restartIfNeeded),
      vscode.extensions.onDidChange(restartIfNeeded),
    ];
  }

  /** The client, while the server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  restart(): Promise<void> {
    this.launchedWith = this.launchSettings();
    this.restarting = this.restarting.then(() => this.stop()).then(() => this.start());
    return this.restarting;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((failure: unknown) => {
      this.log.warn(String(failure));
    });
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  /** What a running server cannot change. The mode decides which features it registers. */
  private launchSettings(): string {
    const serverPath = configuration().get("serverPath");
    return JSON.stringify([mode(), vscode.workspace.isTrusted, serverPath, serverArguments()]);
  }

  private async start(): Promise<void> {
    const command = findProgram(this.extensionPath);
    if (command === undefined) {
      void this.reportMissing();
    } else {
      this.log.info(`Starting ${command} in ${mode()} mode`);
      const program = { command, args: serverArguments() };
      const client: LanguageClient = new QuietClient("inlens", program, {
        ...this.clientOptions(),
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            void this.reportCrash(client);
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
      });
      client.onNotification("inlens/profilesChanged", () => {
        this.profilesChanged.fire();
      });
      client.onNotification("inlens/listingChanged", () => {
        this.listingChanged.fire();
      });
      this.current = client;
      await client.start().catch(() => void this.reportCrash(client));
    }
    this.changed.fire();
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: [...documentSelector, { scheme: "file", pattern: "**/go.{mod,work}" }],
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: serverSettings(),
      initializationFailedHandler: () => false,
      middleware: {
        executeCommand: (command, args, next) => {
          if (command === "inlens.listing") {
            const { range } = args[0] as Location;
            return vscode.commands.executeCommand("inlens.showListing", range.start.line);
          }
          const show = presenters.get(command);
          return show
            ? Promise.resolve(next(command, args)).then(show, showRefusal)
            : (next(command, args) as unknown);
        },
        workspace: { configuration: (params) => params.items.map(serverSettings) },
        provideDocumentFormattingEdits: (document, options, token, next) =>
          Promise.resolve(next(document, options, token)).catch(showRefusal),
      },
    };
  }

  private async reportMissing(): Promise<void> {
    const chosen = configuration().get<string>("serverPath", "");
    const message = chosen
      ? `inlens.serverPath names no program: ${chosen}. Correct it, or clear it to use the bundled server.`
      : "The inlens server was not found. Put it on PATH, or set inlens.serverPath.";
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "inlens.serverPath");
    }
  }

  private async reportCrash(client: LanguageClient): Promise<void> {
    if (this.current !== client) {
      return;
    }
    void this.stop();
    this.changed.fire();
    const message = "The inlens server has stopped. Restart it, or see the log for the cause.";
    const choice = await vscode.window.showErrorMessage(message, "Restart", "Show Log");
    if (choice === "Restart") {
      await this.restart();
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}
