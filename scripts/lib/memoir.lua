---What a run's epilogue recalls. Its functions are exported, so every mod writes in the same book.
local memoir = {}

-- An endless run's state must not grow, and an epilogue must fit on a screen.
local KEPT = 8

---Notes a choice that the world will remember: one sentence, in the past tense, about what came of
---it. The epilogue tells the latest eight.
---@param ctx Ctx
---@param line string
function memoir.note(ctx, line)
  local lines = {}
  for _, old in ipairs(ctx.state.memoir or {}) do
    if old ~= line then lines[#lines + 1] = old end
  end
  lines[#lines + 1] = line
  if #lines > KEPT then table.remove(lines, 1) end
  ctx.state.memoir = lines
end

---Says what has been noted, oldest first, and turns to a blank page.
---@param ctx Ctx
function memoir.recite(ctx)
  for _, line in ipairs(ctx.state.memoir or {}) do ctx:say(line) end
  ctx.state.memoir = nil
end

return export(memoir)
