// The connection to `gpssc lsp`.
import * as path from "node:path";
import {LanguageClient} from "vscode-languageclient/node";
import {findProgram, readingOptions} from "./program";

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
  const options = {cwd: path.dirname(command)};
  client = new LanguageClient(
    "gpss",
    "GPSS Language Server",
    {command, args: ["lsp", ...readingOptions()], options},
    {documentSelector: ["file", "untitled"].map((scheme) => ({scheme, language: "gpss"}))},
  );
  // The client tells the user of a failure itself.
  await client.start().catch(() => {});
}

/** Takes up the present settings, if the server has been asked for. */
export function restartServer(): Promise<void> {
  changes = changes.then(replaceClient);
  return changes;
}

export async function wantServer(wanted: boolean): Promise<void> {
  if (isWanted === wanted) return;
  isWanted = wanted;
  await restartServer();
}
