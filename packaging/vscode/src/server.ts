// The connection to `gpssc lsp`.
import * as path from "node:path";
import * as vscode from "vscode";
import {LanguageClient} from "vscode-languageclient/node";
import {plain} from "./notices";
import {BAD_COMMAND_LINE, execute, findProgram, readingOptions} from "./program";

/** A model's errors depend on the files that it includes, which need not be open. */
export const includes = vscode.workspace.createFileSystemWatcher("**/*.{gps,gpss,txt,GPS,TXT}");

let client: LanguageClient | undefined;
let isWanted = false;

/** Each start or stop waits for the one before it. */
let changes = Promise.resolve();

async function replaceClient(): Promise<void> {
  await client?.dispose().catch(() => {});
  client = undefined;
  const command = isWanted && (await findProgram());
  if (!command) return;
  // gpssc may read what lies under its working directory, so that is not the user's whole folder.
  const cwd = path.dirname(command);
  const args = ["lsp", ...readingOptions()];
  // With no input the server ends at once. The client would call a refused option a crash.
  const {status, messages} = await execute(command, args, cwd);
  if (status === BAD_COMMAND_LINE) {
    const advice = "Check the setting gpss.options, and that gpssc is as new as this extension.";
    void vscode.window.showErrorMessage(`${advice} ${plain(messages)}`);
    return;
  }
  client = new LanguageClient(
    "gpss",
    "GPSS Language Server",
    {command, args, options: {cwd}},
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({scheme, language: "gpss"})),
      synchronize: {fileEvents: includes},
    },
  );
  // The client tells the user of a failure itself.
  await client.start().catch(() => {});
}

/** Takes up the present settings, if the server has been asked for. */
export function restartServer(): Promise<void> {
  changes = changes.then(replaceClient).catch((error) => {
    void vscode.window.showErrorMessage(`gpssc did not start. ${plain(String(error))}`);
  });
  return changes;
}

export async function wantServer(wanted: boolean): Promise<void> {
  if (isWanted === wanted) return;
  isWanted = wanted;
  await restartServer();
}
