"""A second game for the engine, which has nothing of the roguelike: light three lamps.

Each lamp burns a unit of oil a night, and leaves soot when it goes out.
"""

from typing import Annotated

import msgspec

from ecs import definitions, engine
from ecs.adoption import Adopt, Dropped, Migrate
from ecs.behaviour import Call
from ecs.commands import CommandDef, Label, Prompt, Refused, Submenu
from ecs.components import Catalogue, Component, Handled, Remembering
from ecs.dice import Chance, Roll
from ecs.fields import Count, Doc, Entity, Ref, Script
from ecs.hooks import Interceptor, refresh_listeners
from ecs.log import LogEntry, Say
from ecs.references import IfGone
from ecs.rules import Rules
from ecs.schedule import OVER, Phase, Schedule
from shardfall.lua import verbs
from shardfall.lua.api import field, requests_in, verb
from shardfall.mods.manifest import from_files

LampId = Annotated[str, Entity("Lamp")]


class House(Remembering):
    sole = "@house"

    nights: int = 0
    outcome: str = ""


class Lamp(Handled):
    design: Annotated[str, Ref("design"), IfGone.DESTROY]
    oil: int = 0


class Lit(Component):
    pass


class Soot(Component):
    depth: int = 0


COMPONENTS = Catalogue(House, Lamp, Lit, Soot)


class DesignDef(definitions.Owner, kw_only=True):
    fill: Script


class Nights(msgspec.Struct):
    most: Count


class Tuning(msgspec.Struct):
    nights: Nights


class Engine(engine.Engine):
    def owners(self):
        designs = self.content.by_kind["design"]
        return [(lamp, designs[lamp.design], None) for lamp in self.world.all(Lamp).values()]

    def name_of(self, entity):
        return f"the {entity.partition('#')[0]} lamp"


class Burn(Interceptor):
    unit: LampId
    oil: Annotated[Count, Doc("how much", writable=True)]


class WentOut(LogEntry):
    wording = "Alas, {lamp} goes out."

    lamp: LampId


@verb()
def pour(call: Call, lamp: Lamp, oil: Count) -> int:
    lamp.oil += oil
    return lamp.oil


@field("lamp")
def lamp_oil(call: Call, lamp: Lamp) -> int:
    return lamp.oil


class Light(CommandDef):
    word = "light"
    previewed = True

    def options(self, engine):
        return [(lamp,) for lamp in engine.world.all(Lamp)]

    def label(self, engine, lamp):
        return Label(f"Light {engine.name_of(lamp)}")

    def accept(self, engine, lamp):
        if lamp not in engine.world.query(Lamp, without=[Lit]):
            raise Refused("That is no dark lamp.")

        def light():
            own = engine.world.get(lamp, Lamp)
            design = engine.content.by_kind["design"][own.design]
            engine.behaviour.run(Call(engine, design.fill, design, "fill", own))
            engine.world.add(lamp, Lit())
            engine.world.remove(lamp, Soot)

        return light


class Sleep(CommandDef):
    word = "sleep"

    def label(self, engine):
        return Label("Sleep")

    def accept(self, engine):
        return lambda: None


def win_if_bright(engine):
    if not engine.world.query(Lamp, without=[Lit]):
        engine.shared.outcome = "bright"
        engine.ask(OVER)


def burn(engine):
    for entity, (lamp, _) in engine.world.query(Lamp, Lit).items():
        lamp.oil -= min(lamp.oil, Burn(entity, 1).fire(engine).oil)
        if not lamp.oil:
            engine.world.remove(entity, Lit)
            engine.world.add(entity, Soot(1))
            engine.note(WentOut(entity))


def count_night(engine):
    engine.shared.nights += 1
    if engine.shared.nights == engine.content.tuning.nights.most:
        engine.shared.outcome = "dark"
        engine.ask(OVER)


def start(engine, start):
    for design in engine.content.by_kind["design"]:
        entity = engine.new_id(design)
        engine.world.create(entity, Lamp(entity, design))
    refresh_listeners(engine)
    engine.ask("dusk")


def scene(engine):
    return f"{len(engine.world.all(Lit))} lit in night {engine.shared.nights}"


DUSK = Prompt("It gets dark.", "What now?", [Submenu("Lamps", [Light()]), Sleep()], is_stop=True)

RULES = Rules(
    components=COMPONENTS,
    kinds={"design": DesignDef},
    tuning=Tuning,
    engine=Engine,
    hooks={"burn": Burn, "migrate": Migrate},
    verbs=[*requests_in(verbs), pour, lamp_oil],
    actor=Lamp,
    start=start,
    schedule=Schedule(
        Phase("dusk", [win_if_bright], asks=DUSK, then="night"),
        Phase("night", [burn, count_night], then="dusk"),
    ),
    entries=[WentOut, Say, Chance, Roll, Adopt, Dropped],
    scene=scene,
    progress=lambda engine: engine.shared.nights,
    result=lambda engine: engine.shared.outcome,
)

LUA = """
local function pouring(oil)
  return function(ctx)
    ctx.state.fills = (ctx.state.fills or 0) + 1
    ctx:say("It holds " .. ctx:pour(ctx.user, oil) .. ".")
  end
end
design "brass" { name = "Brass", fill = pouring(3) }
design "leaky" { name = "Leaky", fill = pouring(4), on = { burn = function(_, e) e.oil = 2 end } }
design "odd" { name = "Odd", fill = function(ctx) ctx:pour(ctx.user, ctx:roll(4)) end }
"""


def base(lua=LUA):
    """The game's own content."""
    files = {
        "mod.toml": 'id = "base"\nversion = "1"\n',
        "content/tuning.toml": "[tuning.nights]\nmost = 8\n",
        "scripts/lamps.lua": lua,
    }
    return from_files(files, "lamps")
