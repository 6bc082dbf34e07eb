-- Compiles a script, with the functions of operators.lua around some of its operands:
--
--   "n" .. t.x     "n" .. joined(t.x, "x")["x"]
--   a ^ b          raised(a, "<a")["<a"] ^ b
--   #list          measured(list, "<list")
--   set[k] = v     set[as_key(k)] = v
--
-- Lines stay as they are. A full parse would be most of the game's start-up, so this looks only at
-- the text around each such operator. It may do so because Lua has accepted the source by then.
-- All here is uncounted.
local _, modules = ...
local byte, find, gsub, match = string.byte, string.find, string.gsub, string.match
local rep, sub = string.rep, string.sub

local function set_of(words)
  local set = {}
  for word in string.gmatch(words, "%S+") do
    set[word] = true
  end
  return set
end

local KEYWORDS = set_of [[
  and break do else elseif end for function goto if in local not or repeat return then until while]]
local CONSTANTS = set_of "nil true false"
local ARITHMETIC, POWER, NOTHING = set_of "+ - * / % ^", set_of "^", {}
local GROUPS = {
  ["("] = "^%b()",
  ["["] = "^%b[]",
  ["{"] = "^%b{}",
  ['"'] = "^\"'*",
  ["$"] = "^%$+",
}
local GROUPS_BACKWARD = {
  [")"] = "^%b)(",
  ["]"] = "^%b][",
  ["}"] = "^%b}{",
  ["'"] = "^'*\"",
  ["$"] = "^%$+",
}

-- A search for plain text is many times as fast as one for a pattern, so these use only that.

-- Each place of this text.
local function places(source, text)
  local at = 0
  return function()
    at = find(source, text, at + 1, true)
    return at
  end
end

local function end_of_long_bracket(source, at)
  local level = match(source, "^%[(=*)%[", at)
  return level and select(2, find(source, "]" .. level .. "]", at, true))
end

local function end_of_quotes(source, at, quote)
  repeat
    at = find(source, quote, at + 1, true)
    local before = at - 1
    while byte(source, before) == 92 do
      before = before - 1
    end
  until (at - before) % 2 == 1 -- it has an even number of backslashes
  return at
end

local function masked_string(from, to) return to, to and '"' .. rep("'", to - from) end

-- By how each starts: where a comment, a string or dots end, and what stands for them.
local MASKS = {
  ['"'] = function(source, at) return masked_string(at, end_of_quotes(source, at, '"')) end,
  ["'"] = function(source, at) return masked_string(at, end_of_quotes(source, at, "'")) end,
  ["["] = function(source, at) return masked_string(at, end_of_long_bracket(source, at)) end,
  ["--"] = function(source, at)
    local to = end_of_long_bracket(source, at + 2) or select(2, find(source, "^[^\r\n]*", at))
    return to, rep(" ", to - at + 1)
  end,
  [".."] = function(source, at)
    if byte(source, at + 2) == 46 then return at + 2, "$$$" end
    return at + 1, "@@"
  end,
}
local STARTS = { '"', "'", "[", "--", ".." }

-- The source at the same length, with blanks for comments, "''' for strings, $$$ for the three
-- dots and @@ for the two.
local function mask(source)
  local parts, kept, at, none = {}, 0, 1, #source + 1
  local upcoming = { 0, 0, 0, 0, 0 } -- the next place of each start
  while true do
    local from, start = none, nil
    for i = 1, #STARTS do
      if upcoming[i] < at then upcoming[i] = find(source, STARTS[i], at, true) or none end
      if upcoming[i] < from then
        from, start = upcoming[i], STARTS[i]
      end
    end
    if not start then break end
    local to, filler = MASKS[start](source, from)
    if to then
      parts[#parts + 1] = sub(source, kept + 1, from - 1)
      parts[#parts + 1], kept = filler, to
    end
    at = (to or from) + 1
  end
  local masked = table.concat(parts) .. sub(source, kept + 1)
  if find(masked, "^", 1, true) then -- the sign in 1e-5 is no operator
    masked = gsub(masked, "%f[%w_](%d[%d.]*[eE])[-+]", "%1_")
    masked = gsub(masked, "%f[%w_](0[xX][%x.]*[pP])[-+]", "%1_")
  end
  return masked
end

-- The next token from `at`, with a bracketed group as one: its text, start and end.
local function token(text, at, groups)
  local from = find(text, "%S", at)
  if not from then return "", #text + 1, #text end
  local first = sub(text, from, from)
  local _, to = find(text, groups[first] or "^[%w_]+", from)
  if groups[first] or not to then return first, from, to or from end
  return sub(text, from, to), from, to
end

local function is_word(text) return find(text, "^[%w_]") ~= nil end

-- Where the name or bracket that ends at `to` ends with its fields and calls.
local function end_of_suffixes(masked, to)
  while true do
    local text, from, stop = token(masked, to + 1, GROUPS)
    if text == "." or text == ":" and sub(masked, from + 1, from + 1) ~= ":" then
      to = select(3, token(masked, stop + 1, GROUPS))
    elseif GROUPS[text] then
      to = stop
    else
      return to
    end
  end
end

-- Where the operand that starts at `at` ends, taking in these operators. Nil for a function.
local function operand_after(masked, at, operators)
  while true do
    local text, from, to = token(masked, at, GROUPS)
    if text == "function" then return nil end
    if text ~= "not" and text ~= "-" and text ~= "#" and text ~= "~" then
      if find(text, "^[%d.]") then
        to = match(masked, "^[%d.]+[eE][-+]%d+()", from)
          or match(masked, "^0[xX][%x.]+[pP][-+]%d+()", from)
          or match(masked, "^[%w_.]+()", from)
        to = to - 1
      elseif text == "(" or is_word(text) and not CONSTANTS[text] then
        to = end_of_suffixes(masked, to)
      end
      local following, _, stop = token(masked, to + 1, GROUPS)
      if not operators[following] then return to end
      to = sub(masked, stop + 1, stop + 1) == "/" and stop + 1 or stop
    end
    at = to + 1
  end
end

-- Where the operand that ends at `at` starts, and the token before it. It may reach over these
-- operators, and then over the unary ones too. `reversed` is the masked source backwards.
local function operand_before(reversed, at, operators)
  local function back(position)
    local text, _, to = token(reversed, position, GROUPS_BACKWARD)
    return string.reverse(text), to
  end
  local function ends_a_value(text)
    return GROUPS_BACKWARD[text] or text == "." or is_word(text) and not KEYWORDS[text]
  end
  local reached = #reversed - at
  while true do
    local text, to = back(reached + 1)
    if text == "end" then return nil end
    local unary = text == "not" or text == "#" or text == "~" and not ends_a_value((back(to + 1)))
    if
      not (ends_a_value(text) or text == ":" or operators[text] or unary and operators ~= NOTHING)
    then
      return #reversed - reached + 1, text
    end
    reached = to
  end
end

-- Whether the `]` at `at` closes a target of an assignment, or a key in a constructor.
local function is_assigned(masked, at)
  for _ = 1, 8 do
    local text, from = token(masked, at + 1, GROUPS)
    if text ~= "," then return text == "=" and sub(masked, from + 1, from + 1) ~= "=" end
    local name, _, to = token(masked, from + 1, GROUPS)
    if name ~= "(" and (KEYWORDS[name] or not is_word(name)) then return false end
    at = end_of_suffixes(masked, to)
  end
  return true
end

local function is_literal(text)
  return find(text, "^%s*\"'*%s*$") or find(text, "^%s*%d[%w_.]*%s*$")
end

-- What an error calls the operand. limits.tidy knows the mark for a variable.
local function name_of(text)
  local path = match(text, "^%s*([%a_][%w_.]*)%s*$")
  if not path or CONSTANTS[path] then return "<" end
  return match(path, "^.*%.(.*)") or "<" .. path
end

-- A tool's `additions` each take the list of insertions, the masked source, the prefix of our names
-- and the source. `marker(file)` gives the function that they may call as `mark`.
local rewriter = { additions = {}, mask = mask, set_of = set_of, marker = function() end }

-- Each is { position, order among those there, text }. One that `replaces` drops a character.
local function insertions(source, prefix)
  local masked = mask(source)
  local list, reversed = {}, string.reverse(masked)
  for _, add in ipairs(rewriter.additions) do
    add(list, masked, prefix, source)
  end

  local function wrap(from, to, helper, close)
    list[#list + 1] = { from, #masked - to + 1, " " .. prefix .. helper .. "(" }
    list[#list + 1] = { to + 1, -from, close }
    -- After a literal, a bracket starts a new statement. After our call it would go on.
    if find(masked, "^%s*%(", to + 1) then list[#list + 1] = { to + 1, 0, ";" } end
  end

  local function wrap_named(from, to, helper)
    local text = from and to and sub(masked, from, to)
    if text and not (helper == "joined" and is_literal(text)) then
      local name = '"' .. name_of(text) .. '"'
      wrap(from, to, helper, "," .. name .. (helper == "measured" and ")" or ")[" .. name .. "]"))
    end
  end

  for at in places(masked, "^") do
    wrap_named(operand_before(reversed, at - 1, NOTHING), at - 1, "raised")
  end
  for at in places(masked, "#") do
    local to = operand_after(masked, at + 1, POWER)
    wrap_named(at + 1, to, "measured")
    if to then list[#list + 1] = { at, math.huge, "", replaces = true } end
  end
  for at in places(masked, "@@") do
    local from, before = operand_before(reversed, at - 1, ARITHMETIC)
    if before ~= "@" then wrap_named(from, at - 1, "joined") end
    wrap_named(at + 2, operand_after(masked, at + 2, ARITHMETIC), "joined")
  end
  for at in places(masked, "]") do
    if is_assigned(masked, at) then
      local from = #masked - select(2, find(reversed, "^%b][", #masked - at + 1)) + 2
      local key = sub(masked, from, at - 1)
      if not is_literal(key) and not find(key, "^%s*#[%w_.]+%s*%+%s*1%s*$") then
        wrap(from, at - 1, "as_key", ")")
      end
    end
  end
  return list
end

local function rewrite(source, prefix)
  local list = insertions(source, prefix)
  if #list == 0 then return nil end
  table.sort(list, function(a, b)
    if a[1] ~= b[1] then return a[1] < b[1] end
    return a[2] < b[2]
  end)
  local parts, at = {}, 1
  for _, insertion in ipairs(list) do
    parts[#parts + 1] = sub(source, at, insertion[1] - 1)
    parts[#parts + 1], at = insertion[3], insertion[1] + (insertion.replaces and 1 or 0)
  end
  return table.concat(parts) .. sub(source, at)
end

local HEADER = "local $mark, $joined, $raised, $measured, $as_key = ... return function(...) "

-- A chunk, or else the text of the error; and whether that chunk starts with the HEADER.
function rewriter.translate(source, name, environment)
  local chunk, problem = load(source, name, "t", environment)
  if not chunk then return problem, false end
  local prefix = "op_"
  while find(source, prefix, 1, true) do
    prefix = prefix .. prefix
  end
  local rewritten = rewrite(source, prefix)
  if not rewritten then return chunk, false end
  local header = gsub(HEADER, "%$", prefix)
  chunk, problem = load(header .. rewritten .. "\nend", name, "t", environment)
  return chunk or problem, chunk ~= nil
end

-- The function that a translation stands for.
function rewriter.link(name, chunk, has_header)
  if not has_header then return chunk end
  return chunk(rewriter.marker(name), table.unpack(modules.operators))
end

-- A function, or else the text of the error.
function rewriter.compile(source, name, environment)
  return rewriter.link(name, rewriter.translate(source, name, environment))
end

return rewriter
