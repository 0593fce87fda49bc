// Finding the gpssc program, and starting it.
import {spawn} from "node:child_process";
import {constants} from "node:fs";
import {access, stat} from "node:fs/promises";
import {homedir} from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import {plain} from "./notices";

/** A trace has no bound, so only its last characters are kept. */
const KEPT_MESSAGES = 1 << 20;

export const REJECTED = 1;
export const BAD_COMMAND_LINE = 2;

export interface Outcome {
  /** Null if a signal ended it. */
  status: number | null;
  output: string;
  messages: string;
}

export function settings(model?: vscode.Uri): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("gpss", model);
}

/** What the server and a run have in common, so that both read a model alike. */
export function readingOptions(): string[] {
  const dialect = settings().get("dialect", "auto");
  return [
    ...(dialect === "auto" ? [] : [`--dialect=${dialect}`]),
    ...settings().get("options", []),
  ];
}

/** The installer's folder is there because VS Code keeps the PATH that it was started with. */
function usualPlaces(): string[] {
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(path.delimiter);
  const [name, installed] =
    process.platform === "win32"
      ? ["gpssc.exe", path.join(process.env.LOCALAPPDATA ?? "", "Programs", "gpssc", "bin")]
      : ["gpssc", path.join(homedir(), ".local", "bin")];
  return [...folders, installed].map((folder) => path.join(folder, name));
}

/** A relative path would let the folder of a stranger's model supply the program. */
async function isProgram(file: string): Promise<boolean> {
  if (!path.isAbsolute(file)) return false;
  return access(file, constants.X_OK)
    .then(async () => (await stat(file)).isFile())
    .catch(() => false);
}

async function offerToLocate(problem: string): Promise<void> {
  if (!(await vscode.window.showErrorMessage(problem, "Locate gpssc…"))) return;
  const [file] = (await vscode.window.showOpenDialog({title: "The gpssc program"})) ?? [];
  const isWorkspaces = vscode.workspace.isTrusted && settings().inspect("path")?.workspaceValue;
  if (file) await settings().update("path", file.fsPath, !isWorkspaces);
}

/** Tells the user if there is none. */
export async function findProgram(): Promise<string | undefined> {
  // Windows' "Copy as path" adds the quotes.
  const chosen = settings()
    .get("path", "")
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[/\\])/, homedir);
  for (const file of chosen ? [chosen] : usualPlaces()) {
    if (await isProgram(file)) return file;
  }
  void offerToLocate(
    chosen
      ? `The setting gpss.path is "${plain(chosen)}", which is not the full path of a program.`
      : "gpssc was not found, so models cannot be checked or run. Install it, or say where it is.",
  );
  return undefined;
}

/** No shell reads the words. */
export function execute(
  program: string,
  words: string[],
  cwd: string,
  stop?: AbortSignal,
): Promise<Outcome> {
  const child = spawn(program, words, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  // Unlike spawn's own `signal`, this waits for the report that an interrupted run gives.
  stop?.addEventListener("abort", () => child.kill());
  let output = "";
  let messages = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    messages += text;
    if (messages.length > 2 * KEPT_MESSAGES) messages = messages.slice(-KEPT_MESSAGES);
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({status, output, messages}));
  });
}

/** In the model's folder, where its data files are. */
export function executeOn(
  model: vscode.Uri,
  program: string,
  words: string[],
  stop?: AbortSignal,
): Promise<Outcome> {
  const {dir, base} = path.parse(model.fsPath);
  return execute(program, [...words, "--", base], dir, stop);
}
