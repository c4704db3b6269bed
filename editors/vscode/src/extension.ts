import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { ExplainPanes } from "./explanation";
import { ListingPane } from "./listing";
import { Printouts } from "./printouts";
import { Profiles } from "./profiles";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const printouts = new Printouts();
  server = new Server(context.extensionPath, printouts);
  context.subscriptions.push(
    printouts,
    server,
    new StatusItem(server),
    new Profiles(server),
    new ListingPane(server),
    new ExplainPanes(server, printouts),
    ...registerCommands(server, printouts, context.extensionUri),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
