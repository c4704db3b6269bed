import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { ListingPane } from "./listing";
import { Profiles } from "./profiles";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  server = new Server(context.extensionPath);
  context.subscriptions.push(
    server,
    new StatusItem(server),
    new Profiles(server),
    new ListingPane(server),
    ...registerCommands(server),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
