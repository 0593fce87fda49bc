// The Run button.
import * as path from "node:path";
import * as vscode from "vscode";
import {encodingOptions, isMisread, offerEncoding} from "./encoding";
import {nameOf, plain} from "./notices";
import {
  BAD_COMMAND_LINE,
  executeOn,
  findProgram,
  type Outcome,
  REJECTED,
  readingOptions,
  settings,
} from "./program";
import {showMessages, showReport} from "./report";
import {isSavedByWorld, openAsText} from "./world";

const END_OF_LINE = 1 << 20;

/** Both are by the path of the model. */
const running = new Map<string, AbortController>();
const lastCounts = new Map<string, string>();

/** The lines where runs stopped. The server marks the errors that need no run. */
export const stops = vscode.languages.createDiagnosticCollection("gpssc run");
export const log = vscode.window.createOutputChannel("GPSS");

export function stopRuns(): void {
  for (const run of running.values()) run.abort();
}

function documentOf(file: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({uri}) => uri.toString() === file.toString());
}

/** Saves the files that it may include too. Returns where the model is, if all went well. */
async function save(model: vscode.Uri): Promise<vscode.Uri | undefined> {
  const file = model.scheme === "untitled" ? await vscode.workspace.save(model) : model;
  if (!file) return undefined;
  const folder = path.join(path.dirname(file.fsPath), path.sep);
  for (const document of vscode.workspace.textDocuments) {
    const {isDirty, isUntitled, fileName} = document;
    if (!isDirty || isUntitled || !fileName.startsWith(folder)) continue;
    if (document.languageId !== "gpss" && !isNamedIn(file, fileName)) continue;
    if (await isMisread(document)) {
      void offerEncoding(document);
      return undefined;
    }
    if (!(await document.save())) return undefined;
  }
  return file;
}

/** As an INCLUDE or an OPEN names it, whatever its extension. */
function isNamedIn(model: vscode.Uri, file: string): boolean {
  const text = documentOf(model)?.getText() ?? "";
  return text.toLowerCase().includes(path.basename(file).toLowerCase());
}

async function askForCount(model: vscode.Uri): Promise<string | undefined> {
  const count = await vscode.window.showInputBox({
    title: `${nameOf(model)} has no START`,
    prompt: "The termination count, as in START 100.",
    value: lastCounts.get(model.fsPath) ?? "",
    ignoreFocusOut: true,
    validateInput: (text) =>
      /^\s*[1-9]\d*(e\d+)?\s*$/i.test(text) ? undefined : "Give a whole number above 0.",
  });
  if (count) lastCounts.set(model.fsPath, count);
  return count?.trim();
}

async function runWithProgress(
  program: string,
  words: string[],
  model: vscode.Uri,
  run: AbortController,
): Promise<Outcome> {
  const location = vscode.ProgressLocation.Notification;
  const title = `Running ${nameOf(model)}`;
  return vscode.window.withProgress({location, title, cancellable: true}, (progress, token) => {
    token.onCancellationRequested(() => run.abort());
    let seconds = 0;
    const timer = setInterval(() => progress.report({message: `${++seconds} s`}), 1000);
    return executeOn(model, program, words, run.signal).finally(() => clearInterval(timer));
  });
}

async function showFailure(model: vscode.Uri, {status, messages}: Outcome): Promise<void> {
  const [, file, line, text = "gpssc ended unexpectedly"] =
    /^(?:(.+?):(\d+):\d+|\S.*?): error: (.*)/m.exec(messages) ?? [];
  const notice = `${nameOf(model)}: ${plain(text)}`;
  if (!file) {
    if (await vscode.window.showErrorMessage(notice, "Show Details")) log.show(true);
    return;
  }
  const source = vscode.Uri.file(path.resolve(path.dirname(model.fsPath), file));
  const row = Number(line) - 1;
  const range = new vscode.Range(row, 0, row, END_OF_LINE);
  if (status !== REJECTED) {
    stops.set(source, [Object.assign(new vscode.Diagnostic(range, text), {source: stops.name})]);
  }
  if (await vscode.window.showErrorMessage(notice, `Go to Line ${line}`)) {
    await showLine(source, range);
  }
}

async function showLine(source: vscode.Uri, selection: vscode.Range): Promise<void> {
  const shown = vscode.window.visibleTextEditors.find(
    ({document}) => document === documentOf(source),
  );
  const editor = (await isSavedByWorld(source))
    ? await openAsText(source)
    : await vscode.window.showTextDocument(source, {viewColumn: shown?.viewColumn});
  if (!editor) return;
  editor.selection = new vscode.Selection(selection.start, selection.start);
  editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

async function runSaved(program: string, model: vscode.Uri, run: AbortController): Promise<void> {
  const document = documentOf(model);
  const words = [
    "run",
    ...(document ? encodingOptions(document) : []),
    ...readingOptions(),
    ...settings(model).get("runOptions", []),
    "--format=html",
  ];
  stops.clear();
  let outcome = await runWithProgress(program, words, model, run);
  if (outcome.status === BAD_COMMAND_LINE && outcome.messages.includes(" has no START;")) {
    const count = await askForCount(model);
    if (!count) return;
    outcome = await runWithProgress(program, [...words, `--start=${count}`], model, run);
  }
  const wasCancelled = run.signal.aborted;
  log.replace(outcome.messages);
  if (outcome.output.trimEnd().endsWith("</html>")) showReport(model, outcome.output);
  else showMessages(model, wasCancelled ? "The run was cancelled." : outcome.messages);
  if (outcome.status !== 0 && !wasCancelled) void showFailure(model, outcome);
}

async function offerTrust(): Promise<void> {
  const problem = "A model can write files, so it is not run in Restricted Mode.";
  if (await vscode.window.showWarningMessage(problem, "Manage Workspace Trust")) {
    await vscode.commands.executeCommand("workbench.trust.manage");
  }
}

export async function runModel(chosen: vscode.Uri): Promise<void> {
  if (!vscode.workspace.isTrusted) return offerTrust();
  const program = await findProgram();
  const model = program && (await save(chosen));
  if (!model) return;
  if (running.has(model.fsPath)) {
    void vscode.window.showInformationMessage(`${nameOf(model)} is still running.`);
    return;
  }
  const run = new AbortController();
  running.set(model.fsPath, run);
  await runSaved(program, model, run).finally(() => running.delete(model.fsPath));
}
