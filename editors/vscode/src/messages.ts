// What the extension tells the user. None of it is a dialog.

import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";

const timeToRead = 8000;

/** For the status bar, where `$(name)` would become an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** For a notification, where `[label](command:name)` would become a link. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Says in the status bar why a command had nothing to do. */
export function remark(message: string): void {
  vscode.window.setStatusBarMessage(withoutIcons(`inlens: ${message}`), timeToRead);
}

/** Gives the button that was pressed, if any. */
export function inform(message: string, ...buttons: string[]): Thenable<string | undefined> {
  return vscode.window.showInformationMessage(withoutLinks(message), ...buttons);
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(withoutLinks(`inlens: ${message}`));
}

/** Gives a handler for a request's failure, which tells the server's own reason for refusing. */
export function onRefusal(tell: (reason: string) => void): (failure: unknown) => undefined {
  const refused: number = LSPErrorCodes.RequestFailed;
  const cancelled: number = LSPErrorCodes.RequestCancelled;
  return (failure) => {
    if (!(failure instanceof ResponseError && [refused, cancelled].includes(failure.code))) {
      throw failure;
    }
    if (failure.code === refused) {
      tell(failure.message);
    }
  };
}
