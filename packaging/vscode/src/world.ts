// Files that GPSS World saved, which the editor cannot show.
import {existsSync} from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import {nameOf, plain} from "./notices";
import {executeOn, findProgram} from "./program";

/** The paths whose tabs have the button "Open as Text". */
const savedByWorld = new Set<string>();

/** GPSS World puts a binary header before the RTF, and a word processor puts nothing. */
export async function isSavedByWorld(file: vscode.Uri): Promise<boolean> {
  const bytes = Buffer.from(await vscode.workspace.fs.readFile(file));
  const rtf = bytes.indexOf("{\\rtf");
  return rtf === 0 || (rtf > 0 && bytes.subarray(0, rtf).includes(0));
}

export async function offerText(file: vscode.Uri): Promise<void> {
  // The window has a path in the form of its own system, which may not be the file's.
  savedByWorld.add(file.fsPath).add(file.path);
  await vscode.commands.executeCommand("setContext", "gpss.savedByWorld", [...savedByWorld]);
  const answer = await vscode.window.showInformationMessage(
    `${nameOf(file)} was saved by GPSS World. It runs as it is. To edit it, open a copy as text.`,
    {title: "Open as Text", command: "gpss.openAsText"},
    {title: "Run", command: "gpss.run"},
  );
  if (answer) await vscode.commands.executeCommand(answer.command, file);
}

/** Beside the original, where the model's includes and data files are. */
function freeName(original: vscode.Uri): vscode.Uri {
  const {dir, name} = path.parse(original.fsPath);
  for (let count = 1; ; count++) {
    const file = path.join(dir, `${name}-text${count > 1 ? count : ""}.gps`);
    if (!existsSync(file)) return vscode.Uri.file(file);
  }
}

/** The copy reaches the disk only when the user saves or runs it. */
export async function openAsText(original: vscode.Uri): Promise<vscode.TextEditor | undefined> {
  const program = await findProgram();
  if (!program) return undefined;
  const {status, output, messages} = await executeOn(original, program, ["text"]);
  if (status !== 0) {
    void vscode.window.showErrorMessage(plain(messages));
    return undefined;
  }
  const copy = await vscode.workspace.openTextDocument(
    freeName(original).with({scheme: "untitled"}),
    {encoding: "utf8"},
  );
  const editor = await vscode.window.showTextDocument(copy);
  if (!copy.getText()) await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), output));
  return editor;
}
