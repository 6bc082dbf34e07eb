-- Lua's string patterns, written in Lua. The C matcher can backtrack for years where no instruction
-- hook reaches it, and its character classes follow the locale.
local _, modules = ...
local byte, sub, char, c_find = string.byte, string.sub, string.char, string.find
local concat, unpack = table.concat, table.unpack
local limits, running, arguments = modules.limits, modules.running, modules.arguments

local function set_of(...)
  local set, bounds = {}, { ... }
  for i = 1, #bounds do
    for code = byte(bounds[i], 1), byte(bounds[i], -1) do
      set[code] = true
    end
  end
  return set
end

local function opposite(set)
  local others = {}
  for code = 0, 255 do
    others[code] = not set[code]
  end
  return others
end

local ANYTHING = set_of("\0\255")
local CLASSES = {
  a = set_of("az", "AZ"),
  c = set_of("\0\31", "\127"),
  d = set_of("09"),
  g = set_of("!~"),
  l = set_of("az"),
  p = set_of("!/", ":@", "[`", "{~"),
  s = set_of("\t\r", " "),
  u = set_of("AZ"),
  w = set_of("az", "AZ", "09"),
  x = set_of("09", "af", "AF"),
  z = set_of("\0"),
}
for letter in string.gmatch("acdglpsuwxz", ".") do
  CLASSES[char(byte(letter) - 32)] = opposite(CLASSES[letter])
end

local MAX_CAPTURES = 32

local function malformed(why) error("malformed pattern (" .. why .. ")", 0) end

-- Reads "[...]" from just after its bracket. Returns the set and the position after it.
local function read_set(pattern, at)
  local set, negated = {}, sub(pattern, at, at) == "^"
  if negated then at = at + 1 end
  repeat
    local c = sub(pattern, at, at)
    if at >= #pattern then malformed("missing ']'") end
    if c == "%" then
      local escaped = sub(pattern, at + 1, at + 1)
      for code, member in pairs(CLASSES[escaped] or set_of(escaped)) do
        set[code] = set[code] or member
      end
      at = at + 2
    elseif
      sub(pattern, at + 1, at + 1) == "-"
      and at + 2 < #pattern
      and byte(pattern, at + 2) ~= 93
    then
      for code = byte(c), byte(pattern, at + 2) do
        set[code] = true
      end
      at = at + 3
    else
      set[byte(c)], at = true, at + 1
    end
  until sub(pattern, at, at) == "]"
  return negated and opposite(set) or set, at + 1
end

local REPEATS = {
  ["*"] = { 0, math.huge },
  ["+"] = { 1, math.huge },
  ["?"] = { 0, 1 },
  ["-"] = { 0, math.huge, lazy = true },
}

-- Adds a pattern's steps to `steps`, and counts its captures there.
local function read_steps(pattern, steps)
  local at, open, captures = 1, {}, 0
  while at <= #pattern do
    local c, after = sub(pattern, at, at), sub(pattern, at + 1, at + 1)
    local step
    if c == "(" then
      captures = captures + 1
      if captures > MAX_CAPTURES then error("too many captures", 0) end
      if after == ")" then
        step, at = { position = captures }, at + 2
      else
        open[#open + 1], step, at = captures, { open = captures }, at + 1
      end
    elseif c == ")" then
      step, at = { close = table.remove(open) or malformed("invalid capture") }, at + 1
    elseif c == "$" and at == #pattern then
      step, at = { finish = true }, at + 1
    elseif c == "%" and after == "b" then
      if at + 3 > #pattern then malformed("missing arguments to '%b'") end
      step, at = { left = byte(pattern, at + 2), right = byte(pattern, at + 3) }, at + 4
    elseif c == "%" and after == "f" then
      if sub(pattern, at + 2, at + 2) ~= "[" then malformed("missing '[' after '%f'") end
      step = {}
      step.frontier, at = read_set(pattern, at + 3)
    elseif c == "%" and CLASSES.d[byte(after)] then
      local again = tonumber(after)
      step, at = { again = again, closed = again > 0 and again <= captures }, at + 2
      for _, capture in ipairs(open) do
        step.closed = step.closed and capture ~= again
      end
    else
      step = {}
      if c == "[" then
        step.set, at = read_set(pattern, at + 1)
      elseif c == "%" then
        if after == "" then malformed("ends with '%'") end
        step.set, at = CLASSES[after] or set_of(after), at + 2
      else
        step.set, at = c == "." and ANYTHING or set_of(c), at + 1
      end
      step.times = REPEATS[sub(pattern, at, at)]
      if step.times then at = at + 1 end
    end
    steps[#steps + 1] = step
  end
  steps.captures, steps.unfinished = captures, open[1]
end

local compiled = setmetatable({}, { __mode = "v" })

-- As in stock Lua, a fault in a pattern is an error only once a match gets there. Uncounted.
local function compile(pattern)
  limits.spend(10 * #pattern)
  local steps = compiled[pattern]
  if not steps then
    steps = {}
    local ok, problem = pcall(read_steps, pattern, steps)
    if limits.behind(problem) then error(problem, 0) end
    if not ok then steps[#steps + 1] = { problem = problem } end
    compiled[pattern] = steps
  end
  return steps
end

-- The position after a match of steps[n..] at `at`, or nil. Fills `found` with the captures.
local function run(text, at, steps, n, found)
  local step = steps[n]
  if not step then return at end
  if step.times then
    local least, most, set = step.times[1], step.times[2], step.set
    local count = 0
    if step.times.lazy then
      repeat
        local stop = run(text, at + count, steps, n + 1, found)
        if stop then return stop end
        count = count + 1
      until not set[byte(text, at + count - 1)]
      return nil
    end
    while count < most and set[byte(text, at + count)] do
      count = count + 1
    end
    for taken = count, least, -1 do
      local stop = run(text, at + taken, steps, n + 1, found)
      if stop then return stop end
    end
    return nil
  elseif step.set then
    if not step.set[byte(text, at)] then return nil end
    at = at + 1
  elseif step.open then
    found[-step.open] = at
  elseif step.close then
    found[step.close] = sub(text, found[-step.close], at - 1)
  elseif step.position then
    found[step.position] = at
  elseif step.finish then
    if at <= #text then return nil end
  elseif step.frontier then
    local previous = at > 1 and byte(text, at - 1) or 0
    if step.frontier[previous] or not step.frontier[byte(text, at) or 0] then return nil end
  elseif step.problem then
    error(step.problem, 0)
  elseif step.again then
    local earlier = found[step.again]
    if not step.closed then malformed("invalid capture index") end
    if type(earlier) ~= "string" or sub(text, at, at + #earlier - 1) ~= earlier then return nil end
    at = at + #earlier
  else
    if byte(text, at) ~= step.left then return nil end
    local depth = 1
    repeat
      at = at + 1
      local code = byte(text, at)
      if not code then return nil end
      depth = depth + (code == step.right and -1 or code == step.left and 1 or 0)
    until depth == 0
    at = at + 1
  end
  return run(text, at, steps, n + 1, found)
end

local as_text = arguments.text

local function start_of(text, init)
  init = arguments.whole(init, 1)
  return init < 0 and math.max(#text + init + 1, 1) or math.max(init, 1)
end

-- Returns a function that gives each match in turn: its start, its end, and its captures.
local function matches(text, pattern, at, may_anchor)
  local anchored = may_anchor and sub(pattern, 1, 1) == "^"
  local steps = limits.uncounted(compile, anchored and sub(pattern, 2) or pattern)
  local last_stop
  return function()
    while at <= #text + 1 do
      local from, found = at, { n = steps.captures, unfinished = steps.unfinished }
      local stop = run(text, from, steps, 1, found)
      if stop == last_stop then stop = nil end
      at = anchored and math.huge or stop or from + 1
      if stop then
        last_stop = stop
        return from, stop - 1, found
      end
    end
  end
end

local function captures_or_whole(text, from, to, found)
  if not from then return nil end
  if found.unfinished then malformed("unfinished capture") end
  if found.n == 0 then return sub(text, from, to) end
  return unpack(found, 1, found.n)
end

local function find_plain(text, wanted, at)
  if #wanted <= 64 then
    local from, to = c_find(text, wanted, at, true)
    limits.spend(math.max((to or #text) - at, 0) // 4)
    if not from then return nil end
    return from, to
  end
  for from = at, #text - #wanted + 1 do
    if sub(text, from, from + #wanted - 1) == wanted then return from, from + #wanted - 1 end
  end
  return nil
end

local patterns = {}

function patterns.find(text, pattern, init, plain)
  text, pattern = as_text(text), as_text(pattern)
  local at = start_of(text, init)
  if plain or #pattern <= 64 and not c_find(pattern, "[$*+?.([%%^-]") then
    return find_plain(text, pattern, at)
  end
  local from, to, found = matches(text, pattern, at, true)()
  if not from then return nil end
  if found.n == 0 then return from, to end
  return from, to, captures_or_whole(text, from, to, found)
end

function patterns.match(text, pattern, init)
  text = as_text(text)
  return captures_or_whole(text, matches(text, as_text(pattern), start_of(text, init), true)())
end

function patterns.gmatch(text, pattern, init)
  text = as_text(text)
  local next_match = matches(text, as_text(pattern), start_of(text, init), false)
  local made_while_loading = running.loading
  return function()
    if made_while_loading ~= running.loading then running.refuse_kept("iterator") end
    local from, to, found = next_match()
    if from then return captures_or_whole(text, from, to, found) end
  end
end

local function expand(template, whole, found)
  local parts, at = {}, 1
  while true do
    local mark = c_find(template, "%", at, true)
    parts[#parts + 1] = sub(template, at, mark and mark - 1)
    if not mark then return concat(parts) end
    local c = sub(template, mark + 1, mark + 1)
    local number = CLASSES.d[byte(c)] and tonumber(c)
    if number and number == found.unfinished then malformed("unfinished capture") end
    parts[#parts + 1] = c == "%" and c
      or (number == 0 or number == 1 and found.n == 0) and whole
      or found[number]
      or error("invalid use of '%' in replacement string", 0)
    at = mark + 2
  end
end

function patterns.gsub(text, pattern, replacement, most)
  text = as_text(text)
  most = arguments.whole(most, math.maxinteger)
  if type(replacement) ~= "function" and type(replacement) ~= "table" then
    replacement = as_text(replacement)
  end
  local next_match = matches(text, as_text(pattern), 1, true)
  local parts, kept_to, count = {}, 0, 0
  while count < most do
    local from, to, found = next_match()
    if not from then break end
    local whole, new = sub(text, from, to), nil
    if type(replacement) == "function" then
      new = replacement(captures_or_whole(text, from, to, found))
    elseif type(replacement) == "table" then
      if found.unfinished == 1 then malformed("unfinished capture") end
      new = replacement[found[1] or whole]
    else
      new = expand(replacement, whole, found)
    end
    parts[#parts + 1] = sub(text, kept_to + 1, from - 1)
    parts[#parts + 1] = as_text(new or whole)
    kept_to, count = to, count + 1
  end
  parts[#parts + 1] = sub(text, kept_to + 1)
  return concat(parts), count
end

return patterns
