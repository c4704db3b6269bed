// Shows what the command of a lens or a code action gives, which VS Code would drop.

import * as vscode from "vscode";

import { inform, remark } from "./messages";
import { type Printouts, printoutUri } from "./printouts";

/** "inlens.passDiff" gives "pass diff". */
function subjectOf(command: string): string {
  return command.replace("inlens.", "").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export async function showResult(
  printouts: Printouts,
  command: string,
  source: vscode.Uri,
  result: unknown,
): Promise<void> {
  if (command === "inlens.tidy") {
    remark("go mod tidy has finished.");
  }
  if (typeof result !== "string") {
    return;
  }
  const [firstLine = "", ...rest] = result.trim().split("\n");
  if (rest.length === 0) {
    await inform(firstLine);
  } else if (command !== "inlens.runTest") {
    await printouts.show(printoutUri(source, subjectOf(command)), result);
  } else if (await inform(firstLine, "Show Output")) {
    await printouts.show(printoutUri(source, "test output"), result);
  }
}
