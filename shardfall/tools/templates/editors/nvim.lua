-- For nvim-dap, which takes the rest from .vscode/launch.json. Neovim reads this file with 'exrc'.
local has_dap, dap = pcall(require, "dap")
if has_dap then
  dap.adapters.shardfall = { type = "executable", command = "shardfall", args = { "replay", "dap" } }
end
