-- Puts a mark before the first statement of each line in a function, at which a debugger can stop:
--
--   total = total + 1        mark(7); total = total + 1
--   while ready() do         while mark(8) or ready() do
--
-- A mark asks Python like any verb. A line hook could not: it cannot yield, and to call Python from
-- a coroutine can crash the process.
local _, modules = ...
local limits, rewriter, set_of = modules.limits, modules.rewriter, modules.rewriter.set_of
local find, sub, yield = string.find, string.sub, coroutine.yield

local marks = {}

-- No statement has two values side by side. So one starts where a name or one of `STARTS` follows
-- the end of a value, or one of `OPENS`.
local STARTS = set_of "if for repeat local function return break goto"
local OPENS = set_of "do then else repeat :: ;"
local ENDS = set_of "end break nil true false ) ] } \" $ 0"
local TESTS = set_of "while elseif until" -- their condition may come again, or not at all
local OTHER_WORDS = set_of "and or not in"

local TOKENS = { '^"\'*', "^%$+", "^::%s*[%w_]+%s*::", "^%.?%d[%w_.]*" }
local KINDS = { '"', "$", "::", "0" }

-- Each token of a masked source: its place, its end, and its text or one that stands for its kind.
local function tokens(masked)
  local to = 0
  return function()
    local from = find(masked, "%S", to + 1)
    if not from then return nil end
    local _, word_ends = find(masked, "^[%a_][%w_]*", from)
    to = word_ends or from
    for i = 1, word_ends and 0 or #TOKENS do
      local _, ends = find(masked, TOKENS[i], from)
      if ends then
        to = ends
        return from, to, KINDS[i]
      end
    end
    return from, to, sub(masked, from, to)
  end
end

local function is_name(text)
  local is_word = STARTS[text] or OPENS[text] or ENDS[text] or TESTS[text] or OTHER_WORDS[text]
  return not is_word and find(text, "^[%a_]") ~= nil
end

local BEGINS_BLOCK, ENDS_BLOCK = set_of "function do if repeat {", set_of "end until }"

-- Calls found(place, line, is_test, body) for each mark. A function's `body` has its `first` line,
-- and in the end its `last`.
local function walk(masked, source, found)
  local blocks, bodies, may_start = {}, {}, false
  local line, line_ends = 1, find(source, "\n", 1, true)
  for from, to, text in tokens(masked) do
    while line_ends and line_ends < from do
      line, line_ends = line + 1, find(source, "\n", line_ends + 1, true)
    end
    local body, named = bodies[#bodies], is_name(text)
    if body and body.marked ~= line and (TESTS[text] or may_start and (named or STARTS[text])) then
      body.marked = line
      found(TESTS[text] and to + 1 or from, line, TESTS[text], body)
    end
    if BEGINS_BLOCK[text] then
      blocks[#blocks + 1] = text
      if text == "function" then bodies[#bodies + 1] = { first = line } end
    elseif ENDS_BLOCK[text] and table.remove(blocks) == "function" then
      table.remove(bodies).last = line
    end
    may_start = (named or ENDS[text] or OPENS[text]) and blocks[#blocks] ~= "{"
  end
end

table.insert(rewriter.additions, function(list, masked, prefix, source)
  walk(masked, source, function(place, line, is_test)
    local call = " " .. prefix .. "mark(" .. line .. (is_test and ") or " or "); ")
    list[#list + 1] = { place, 0.5, call }
  end)
end)

-- For each mark: its `line`, and its function's `body`. None unless it is Lua.
function marks.places(source)
  source = string.gsub(source, "^#[^\n]*", "")
  local places = {}
  local function found(_, line, _, body) places[#places + 1] = { line = line, body = body } end
  if load(source, "", "t") then walk(rewriter.mask(source), source, found) end
  return places
end

-- What is wrong with an expression, if anything.
function marks.complaint(expression)
  local _, problem = load("return " .. expression, "=", "t")
  return problem and modules.export.readable((string.gsub(problem, "^:%d+: ", "")))
end

-- In play. The marks that a command passes are numbered from 1. Python hears of those from `first`
-- on that are `wanted`, by file and line, and of all from `all_from` on.

local STEPS = 16 -- about what a mark takes, which no script is to pay
local NONE = {}
local count, first, all_from, wanted = 0, math.huge, math.huge, NONE
local latest = {} -- by file and line: the number with which that was last passed

function rewriter.marker(name)
  if string.byte(name) ~= 64 then return function() end end
  local file = sub(name, 2)
  latest[file] = latest[file] or {}
  local passed = latest[file]
  return function(line)
    count, limits.left = count + 1, limits.left + STEPS
    passed[line] = count
    if count >= first and (count >= all_from or (wanted[file] or NONE)[line]) then
      yield("at a mark", count, file .. ":" .. line)
    end
  end
end

function marks.expect(new_count, new_first, new_all_from, new_wanted)
  count, first, all_from, wanted = new_count, new_first, new_all_from, new_wanted
end

function marks.count() return count end

function marks.latest(file, line) return (latest[file] or NONE)[line] end

function marks.forget()
  for _, passed in next, latest do
    for line in next, passed do
      passed[line] = nil
    end
  end
end

return marks
