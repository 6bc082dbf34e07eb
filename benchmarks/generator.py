"""Small mods put together from the idioms of generated/idioms.txt, and the games that try them."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from shardfall.errors import ModError, ScriptError
from shardfall.game import Command, Game, Refused, Start
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import Mod, from_files
from shardfall.replay.dap.stepper import Stepper
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.replay.tracing.reruns import Reruns, attempts_in
from shardfall.tools import sameness
from shardfall.tools.sameness import Plan
from systems.battle.setup import BattleSetup, UnitSetup

FOLDER = Path(__file__).with_name("generated")

# Everything that a script shows ends up in the log, or in a query's answer.
FRAME = """
local function shower()
  local sum = 0
  return function(...)
    for i = 1, select("#", ...) do
      local text = tostring((select(i, ...)))
      for _, byte in ipairs { text:byte(1, 200) } do sum = (sum * 31 + byte) % 1000003 end
    end
    return sum
  end
end
TOPS
skill "trick" { name = "Trick", mana = 0, target = "enemy", use = function(ctx)
  local unit, show = ctx.user, shower()
  ACTS
  ctx:attack(ctx.target)
  ACTS
  ctx:say(show()) ctx:roll(show() + 1)
end }
rule "watch" { on = {
  damaged = function(ctx, e)
    local unit, show = e.unit, shower()
    ACTS
    ctx:say(show()) ctx:roll(show() + 1)
  end,
  cost = function(ctx, e)
    local unit, show = e.unit, shower()
    LOOKS
    e.value = show() % 2
  end,
} }
event "tale" { kind = "story", play = function(ctx)
  local unit, show = ctx.leader, shower()
  ACTS
  ctx:damage(unit, 1)
  ctx:choose { "On " .. show(), "Back" }
  ACTS
  ctx:battle { "dummy" }
  ACTS
  ctx:say(show()) ctx:roll(show() + 1)
end }
"""
QUEUE = """
local unpack, Queue = unpack or table.unpack, {}
function Queue.new()
  local queue = setmetatable({ size = 0 }, { __index = Queue })
  queue.label = tostring(queue)
  return queue
end
function Queue:push(value) self.size = self.size + 1 self[self.size] = value end
function Queue:pop() self.size = self.size - 1 return unpack { table.remove(self, 1) } end
return Queue
"""


class Idiom(NamedTuple):
    name: str
    weight: float
    only_looks: bool
    uses_engine: bool
    top: str
    body: str


@cache
def idioms() -> list[Idiom]:
    found = []
    for block in (FOLDER / "idioms.txt").read_text("utf-8").split("\n=== ")[1:]:
        head, _, code = block.partition("\n")
        name, _, facts = head.rpartition("; ")
        top, _, body = code.partition("---\n")
        weight = float(facts.split()[0])
        found.append(Idiom(name, weight, "looks" in facts, "engine" in facts, top, body))
    return found


class Writer:
    def __init__(self, seed: int, among: list[Idiom]) -> None:
        self._random, self._among = Random(seed), among
        self._numbers = count()
        self._tops: list[str] = []
        self._used: list[tuple[Idiom, str]] = []

    def script(self) -> str:
        code = re.sub("ACTS|LOOKS", lambda slot: self._some(slot[0] == "LOOKS", 0), FRAME)
        return code.replace("TOPS", "".join(self._tops))

    @property
    def uses_engine(self) -> bool:
        return any(idiom.uses_engine for idiom, _ in self._used)

    def _some(self, only_looks: bool, depth: int) -> str:
        number = self._random.choice([0, 1, 1, 2]) if depth < 2 else 0
        fitting = [idiom for idiom in self._among if idiom.only_looks or not only_looks]
        return "\n".join(self._one(fitting, only_looks, depth) for _ in range(number) if fitting)

    def _one(self, fitting: list[Idiom], only_looks: bool, depth: int) -> str:
        """Now and then one that has been used, so that two scripts share its file-level values."""
        used = [pair for pair in self._used if pair[0] in fitting]
        if used and self._random.random() < 0.25:
            idiom, suffix = self._random.choice(used)
        else:
            (idiom,) = self._random.choices(fitting, [idiom.weight for idiom in fitting])
            suffix = f"_{next(self._numbers)}"
            self._used.append((idiom, suffix))
            self._tops.append(self._drawn(idiom.top.replace("$", suffix)))
        body = self._drawn(idiom.body.replace("$", suffix))
        return "do\n" + re.sub("@", lambda _: self._some(only_looks, depth + 1), body) + "\nend"

    def _drawn(self, code: str) -> str:
        def draw(found: re.Match[str]) -> str:
            if bounds := re.fullmatch(r"(\d+)\.\.(\d+)", found[1]):
                return str(self._random.randint(int(bounds[1]), int(bounds[2])))
            return self._random.choice(found[1].split("|"))

        code, drawn = re.subn("<<((?:(?!<<).)*?)>>", draw, code)  # the innermost first
        return self._drawn(code) if drawn else code


@cache
def small_base() -> Mod:
    files = {path: base_mod().files[path] for path in ("mod.toml", "content/tuning.toml")}
    return from_files(
        {**files, "content/all.toml": (FOLDER / "base.toml").read_text("utf-8")}, "base"
    )


def generated_mod(seed: int, among: list[Idiom] | None = None) -> Mod:
    """Half the seeds keep to API 1."""
    usual = [idiom for idiom in idioms() if seed % 4 > 1 or not idiom.uses_engine]
    writer = Writer(seed, among or usual)
    files = {
        "mod.toml": 'id = "gen"\nversion = "1"\n',
        "scripts/main.lua": writer.script(),
        "vendor/queue.lua": QUEUE,
    }
    if writer.uses_engine:
        files["mod.toml"] += "api = 2\n"
        files["scripts/engine.lua"] = (FOLDER / "engine.lua").read_text("utf-8")
    return from_files(files, "gen")


def plan_for(seed: int) -> Plan:
    """By turns a battle and an event. After an error the commands go on, and may be refused."""
    name = f"mod {seed}"
    if seed % 2:
        hero = UnitSetup("ada", hero_class="warrior", tile=2, skills=["gen:trick"])
        setup = BattleSetup([hero], [UnitSetup("foe", monster="dummy", tile=2)])
        round_: list[Command] = [("skill", "gen:trick", "foe"), ("attack", "ada")]
        return Plan(name, Start(str(seed), battle=setup), round_ * 3)
    commands = ["grant event gen:tale", "choose 1", "attack dummy#1", "grant outcome win"]
    return Plan(name, _on_the_map(seed), [tuple(words.split()) for words in commands * 2])


def _on_the_map(seed: int) -> Start:
    with Game(load([small_base()]), Start(str(seed))) as game:
        while game.prompt == "creation":
            game.apply(game.legal()[0])
        return Start(str(seed), state=game.peek())


def doubts_when_traced(seeds: Iterable[int]) -> list[str]:
    """Records each seed's game, and plays each command again as the debugger does."""
    doubts = []
    for seed in seeds:
        plan, content = plan_for(seed), load([small_base(), generated_mod(seed)])
        with TemporaryDirectory() as folder:
            with Journal.begin(Path(folder, "run"), content, plan.start) as journal:
                for command in plan.commands:
                    with suppress(Refused, ScriptError):
                        journal.game.apply(command)
            run = read_run(journal.path)
        with closing(Reruns(run, Stepper())) as reruns:
            for attempt in attempts_in(run):
                error, doubt = reruns.play(attempt, with_writes=True)
                if error and attempt.failure and error.message != attempt.failure.message:
                    doubt = f"it fails with {error.message}, not {attempt.failure.message}"
                doubts += [f"{plan.name}, command {attempt.n}, traced: {doubt}"] if doubt else []
    return doubts


def compare(seeds: range) -> tuple[list[str], Counter[str]]:
    """Plays each seed's mod in five ways. Returns the differences, and a tally of outcomes."""
    cases = [([small_base(), generated_mod(seed)], plan_for(seed)) for seed in seeds]
    remote = sameness.elsewhere([([mod.files for mod in mods], [plan]) for mods, plan in cases])
    differences = doubts_when_traced(seeds)
    tally = Counter[str]()
    for (mods, plan), (remote_trail,) in zip(cases, remote, strict=True):
        try:
            content = load(mods)
        except ModError as error:
            raise AssertionError(f"{plan.name} does not load: {error}") from None
        trail = sameness.straight(content, plan)
        others = {
            sameness.RESTORED: sameness.restored(content, plan, new_runtimes=True),
            sameness.ELSEWHERE: remote_trail,
            sameness.UNRECORDED: sameness.straight(content, plan, hashed=False),
        }
        differences += sameness.partings(plan, trail, others)
        for mark in trail[1:]:
            if mark.failed_at:
                tally["failed"] += 1
            elif mark.outcome.startswith("refused"):
                tally["refused"] += 1
            else:
                tally["worked"] += 1
    return differences, tally
