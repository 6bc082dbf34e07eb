---Tiles, and moving units about on them. A side has 1 2 3 in front, and 4 5 6 behind.
local grid = {}

---The tiles of a unit's row.
---@param unit Unit
---@return integer[]
function grid.row_of(unit)
  return unit.row == "front" and { 1, 2, 3 } or { 4, 5, 6 }
end

---The tiles of a unit's column.
---@param unit Unit
---@return integer[]
function grid.column_of(unit)
  return { unit.column, unit.column + 3 }
end

---Whether two units' tiles share an edge.
---@param unit Unit
---@param other Unit
---@return boolean
function grid.are_neighbours(unit, other)
  local across = math.abs(unit.column - other.column)
  return across == (unit.row == other.row and 1 or 0)
end

---The living unit on a tile of this unit's side, or nil.
---@param ctx Ctx
---@param unit Unit
---@param tile integer
---@return Unit?
function grid.ally_at(ctx, unit, tile)
  for _, ally in ipairs(ctx:allies(unit)) do
    if ally.tile == tile then return ally end
  end
end

---Puts a living unit on a tile. Whoever stands there takes its old place. Returns whether it has
---moved.
---@param ctx Ctx
---@param unit Unit
---@param tile integer
---@return boolean
function grid.force(ctx, unit, tile)
  if not unit.alive or unit.tile == tile then return false end
  local other = grid.ally_at(ctx, unit, tile)
  if other then return ctx:swap(unit, other) end
  return ctx:move(unit, tile)
end

---Forces a unit into the back row.
---@param ctx Ctx
---@param unit Unit
---@return boolean
function grid.push(ctx, unit)
  return grid.force(ctx, unit, unit.column + 3)
end

---Forces a unit into the front row.
---@param ctx Ctx
---@param unit Unit
---@return boolean
function grid.pull(ctx, unit)
  return grid.force(ctx, unit, unit.column)
end

return grid
