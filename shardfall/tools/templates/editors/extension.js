// Tells VS Code how to start the debugger of .vscode/launch.json.
const { spawnSync } = require("node:child_process");
const vscode = require("vscode");

exports.activate = (context) => {
  const createDebugAdapterDescriptor = () => {
    const command = vscode.workspace.getConfiguration("shardfall").get("command");
    if (spawnSync(command, ["--version"]).error) {
      throw new Error(`Cannot run "${command}". Put its full path in the setting shardfall.command.`);
    }
    return new vscode.DebugAdapterExecutable(command, ["replay", "dap"]);
  };
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("shardfall", { createDebugAdapterDescriptor }),
  );
};
