// Tells VS Code how to start the debugger of .vscode/launch.json.
const vscode = require("vscode");

exports.activate = (context) => {
  const createDebugAdapterDescriptor = () => {
    const command = vscode.workspace.getConfiguration("shardfall").get("command");
    return new vscode.DebugAdapterExecutable(command, ["replay", "dap"]);
  };
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("shardfall", { createDebugAdapterDescriptor }),
  );
};
