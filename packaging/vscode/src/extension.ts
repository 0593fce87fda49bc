// Ties the commands and the editor's events to the parts of the extension.
import * as vscode from "vscode";
import {isMisread, offerEncoding} from "./encoding";
import {saveReport} from "./report";
import {log, runModel, stopRuns, stops} from "./run";
import {includes, restartServer, wantServer} from "./server";
import {isSavedByWorld, offerText, openAsText} from "./world";

const SERVER_SETTINGS = ["gpss.path", "gpss.dialect", "gpss.options"];

function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

/** A menu gives the command its file. A key or the palette does not. */
function fileCommand(name: string, act: (file: vscode.Uri) => Promise<unknown>): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (given: unknown) => {
    const {activeTab} = vscode.window.tabGroups.activeTabGroup;
    const file = given instanceof vscode.Uri ? given : fileOf(activeTab);
    if (file) await act(file);
  });
}

/** A binary file has a tab but no document, and does not activate the extension by its language. */
async function noticeTab(tab: vscode.Tab): Promise<void> {
  const file = fileOf(tab);
  if (file?.scheme !== "file" || !/\.gpss?$/i.test(file.path)) return;
  if (await isSavedByWorld(file).catch(() => false)) await offerText(file);
}

async function noticeDocument(document: vscode.TextDocument): Promise<void> {
  if (document.languageId !== "gpss") return;
  void wantServer(true);
  if ((await isMisread(document)) && !(await isSavedByWorld(document.uri))) {
    await offerEncoding(document);
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const {commands, window, workspace} = vscode;
  context.subscriptions.push(
    includes,
    log,
    stops,
    fileCommand("gpss.run", runModel),
    fileCommand("gpss.openAsText", openAsText),
    commands.registerCommand("gpss.saveReport", saveReport),
    commands.registerCommand("gpss.restartServer", restartServer),
    window.tabGroups.onDidChangeTabs(({opened}) => opened.forEach(noticeTab)),
    workspace.onDidOpenTextDocument(noticeDocument),
    workspace.onDidChangeTextDocument(({document, contentChanges}) => {
      if (contentChanges.length) stops.delete(document.uri);
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (SERVER_SETTINGS.some((name) => change.affectsConfiguration(name))) void restartServer();
    }),
  );
  window.tabGroups.all.flatMap(({tabs}) => tabs).forEach(noticeTab);
  workspace.textDocuments.forEach(noticeDocument);
}

export function deactivate(): Promise<void> {
  stopRuns();
  return wantServer(false);
}
