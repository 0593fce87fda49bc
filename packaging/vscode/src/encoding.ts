// Models that are not in UTF-8. The editor decodes them, and gpssc is told how.
import {isUtf8} from "node:buffer";
import * as vscode from "vscode";
import {nameOf} from "./notices";

/** VS Code's names are those of iconv without their hyphens. */
export function encodingOptions({encoding}: vscode.TextDocument): string[] {
  if (encoding.startsWith("utf8")) return [];
  const name = encoding.replace("iso8859", "iso-8859-").replace(/^(windows|koi8|utf|euc)/, "$1-");
  return [`--encoding=${name.replace("shiftjis", "shift_jis").toUpperCase()}`];
}

/** Saving such a document would replace its author's letters with U+FFFD for good. */
export async function isMisread(document: vscode.TextDocument): Promise<boolean> {
  return (
    document.uri.scheme === "file" &&
    document.encoding === "utf8" &&
    document.getText().includes("\uFFFD") &&
    !isUtf8(await vscode.workspace.fs.readFile(document.uri))
  );
}

export async function offerEncoding(document: vscode.TextDocument): Promise<void> {
  const problem = `${nameOf(document.uri)} is not in UTF-8, and saving it now would lose the letters shown as \uFFFD.`;
  if (document.isDirty) {
    await vscode.window.showWarningMessage(
      `${problem} Copy your changes, revert the file, and reopen it in its own encoding.`,
    );
    return;
  }
  const cyrillic = "Reopen as Cyrillic (1251)";
  const answer = await vscode.window.showWarningMessage(problem, cyrillic, "Other Encoding…");
  if (answer && document.isDirty) {
    await offerEncoding(document);
  } else if (answer === cyrillic) {
    await vscode.workspace.openTextDocument(document.uri, {encoding: "windows1251"});
  } else if (answer) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.editor.changeEncoding");
  }
}
