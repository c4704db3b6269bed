// Starts the server, starts it again when it must, and reports one that is missing or has crashed.

import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  type Location,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";

import { onRefusal, remark, warn } from "./messages";
import type { Printouts } from "./printouts";
import { showResult } from "./results";
import { configuration, findProgram, mode, serverArguments, serverSettings } from "./settings";

export const documentSelector = ["go", "mlir"].flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

/**
 * Logs each of the library's errors in one line. A crash makes several: as notifications they would
 * pile up, and their stack traces would push the server's last words out of sight.
 */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    if (data instanceof Error) {
      super.error(`${message} (${data.message})`, undefined, false);
    } else {
      super.error(message, data, false);
    }
  }
}

/** Has the server carry out a command at a place. */
export function execute(
  client: LanguageClient,
  command: string,
  document: vscode.TextDocument,
  range: vscode.Range,
  options?: object,
): Promise<unknown> {
  const converter = client.code2ProtocolConverter;
  const place = { uri: converter.asUri(document.uri), range: converter.asRange(range) };
  const params = { command, arguments: [{ ...place, ...options }] };
  return client.sendRequest(ExecuteCommandRequest.type, params);
}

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

  constructor(
    private readonly extensionPath: string,
    private readonly printouts: Printouts,
  ) {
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

  /** What a command at the cursor needs. If something is missing, the user is told. */
  atCursor(): { client: LanguageClient; editor: vscode.TextEditor } | undefined {
    const { client } = this;
    const editor = vscode.window.activeTextEditor;
    if (!editor || !vscode.languages.match(documentSelector, editor.document)) {
      remark("Put the cursor in a Go or MLIR file.");
    } else if (!client) {
      remark("The server is not running.");
    } else {
      return { client, editor };
    }
    return undefined;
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
        executeCommand: async (command, args, next) => {
          const place = args[0] as Location;
          if (command === "inlens.listing") {
            return vscode.commands.executeCommand("inlens.showListing", place.range.start.line);
          }
          return Promise.resolve(next(command, args)).then((result: unknown) => {
            void showResult(this.printouts, command, vscode.Uri.parse(place.uri), result);
            return result;
          }, onRefusal(warn));
        },
        workspace: { configuration: (params) => params.items.map(serverSettings) },
        provideDocumentFormattingEdits: (document, options, token, next) =>
          Promise.resolve(next(document, options, token)).catch(onRefusal(warn)),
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
