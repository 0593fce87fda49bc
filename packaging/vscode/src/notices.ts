// Users' text, as it may stand in a notification.
import * as path from "node:path";
import type * as vscode from "vscode";

/** VS Code would make a link, even one to a command, of `[words](address)`. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export function nameOf(file: vscode.Uri): string {
  return plain(path.basename(file.fsPath));
}
