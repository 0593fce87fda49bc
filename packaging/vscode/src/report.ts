// The panel beside a model, which shows how its last run ended.
import * as path from "node:path";
import * as vscode from "vscode";

/** VS Code adds a style in its theme's colours, which may not be legible on the report's. */
const OWN_STYLE_ONLY = '<script>document.getElementById("_defaultStyles")?.remove()</script>';

/** By the path of the model. */
const panels = new Map<string, vscode.WebviewPanel>();

/** Unlike ViewColumn.Beside, this adds no column to a window that is already split. */
function otherColumn(): vscode.ViewColumn {
  const {all, activeTabGroup} = vscode.window.tabGroups;
  const column = activeTabGroup.viewColumn;
  return column > 1 && column === all.length ? column - 1 : column + 1;
}

function createPanel(model: string): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel(
    "gpss.report",
    `Report: ${path.basename(model)}`,
    {viewColumn: otherColumn(), preserveFocus: true},
    {
      enableScripts: true,
      enableFindWidget: true,
      localResourceRoots: [],
      retainContextWhenHidden: true,
    },
  );
  panels.set(model, panel);
  panel.onDidDispose(() => panels.delete(model));
  return panel;
}

function show(model: vscode.Uri, page: string): void {
  const panel = panels.get(model.fsPath) ?? createPanel(model.fsPath);
  panel.webview.html = page;
  const wouldHideModel = panel.viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn;
  if (!panel.visible) panel.reveal(wouldHideModel ? otherColumn() : undefined, true);
}

export function showReport(model: vscode.Uri, page: string): void {
  show(model, page + OWN_STYLE_ONLY);
}

/** Takes the place of the last report, which would otherwise pass for this run's. */
export function showMessages(model: vscode.Uri, messages: string): void {
  const text = messages.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  show(
    model,
    `<!DOCTYPE html><meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<h2>There is no report</h2><pre style="white-space: pre-wrap">${text}</pre>`,
  );
}

export async function saveReport(): Promise<void> {
  const shown = [...panels].find(([, panel]) => panel.active);
  if (!shown) return;
  const {dir, name} = path.parse(shown[0]);
  const page = Buffer.from(shown[1].webview.html.replace(OWN_STYLE_ONLY, ""));
  const file = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.file(path.join(dir, `${name}.html`)),
    filters: {HTML: ["html"]},
  });
  if (file) await vscode.workspace.fs.writeFile(file, page);
}
