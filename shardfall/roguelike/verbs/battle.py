"""Verbs that act on units."""

from typing import Annotated, Any, Literal

import msgspec

from ecs.fields import Between, Change, Count, Factor
from ecs.ratio import Ratio
from shardfall.errors import unknown
from shardfall.lua import saved
from shardfall.lua.api import verb
from shardfall.lua.limits import MAX_SUMMONS, MAX_TIMERS
from shardfall.lua.memories import lack_of_room
from shardfall.lua.verbs import Chance
from shardfall.support.schema import Invalid
from systems import gauges, hooks, statuses, targets, units, vitals
from systems.battle import actions, field, hits, log, stages, turns
from systems.battle.hits import Hit
from systems.components import HEROES, MONSTERS, Battle, Hero, Intent, Status, Timer, Unit
from systems.definitions import SkillDef
from systems.engine import Call
from systems.fields import DamageCause, Level, MonsterId, PoolId, SkillId, StatusId, Tile, TypeId
from systems.run.growth import danger
from systems.stats import StagedStat

Amount = Annotated[int, Between(0, (1 << 63) - 1, floor=True)]
Turns = Annotated[int, Between(1, floor=True)]


def _user(call: Call, given: Unit | None = None, key: str = "") -> Unit:
    if user := given or call.user:
        return user
    how = f" with {key} = ..." if key else ""
    raise Invalid(f"this script belongs to no unit; name one{how}")


def _in_battle(call: Call) -> Battle:
    if battle := call.engine.battle:
        return battle
    raise Invalid("this works only in battle; ask ctx.in_battle first")


class AttackOptions(msgspec.Struct):
    """`type = "none"` is typeless, `crit = false` never crits, and `sure` needs no roll to hit."""

    power: Factor | None = None
    type: Literal["none"] | TypeId | None = None
    crit: bool | Change | None = None
    accuracy: Change | None = None
    ignore_stages: bool | None = None
    sure: bool = False
    source: Unit | None = None


@verb()
def attack(call: Call, target: Unit, options: AttackOptions | None = None) -> Hit:
    """Rolls to hit and to crit, and applies the damage formula. In a skill, the skill's fields are
    the defaults."""
    engine, skill = call.engine, call.definition
    if isinstance(skill, SkillDef):
        blow = hits.Blow(skill.power, skill.type, skill.id, skill.accuracy, skill.crit)
        blow.ignore_stages, blow.is_skill = skill.ignore_stages, True
    else:
        blow = hits.Blow(by=skill.id)
    blow.type = blow.type or engine.tuning.battle.unarmed_type
    if options:
        blow.sure = options.sure
        if options.power is not None:
            blow.power = options.power
        if options.type is not None:
            blow.type = "" if options.type == "none" else options.type
        if options.crit is not None and options.crit is not True:
            blow.crit = None if options.crit is False else options.crit
        if options.accuracy is not None:
            blow.accuracy = options.accuracy
        if options.ignore_stages is not None:
            blow.ignore_stages = options.ignore_stages
    blow.style = "physical" if blow.type and engine.content.types[blow.type].physical else "spell"
    source = _user(call, options.source if options else None, "source")
    return hits.attack(engine, source, target, blow, call.felled)


class DamageOptions(msgspec.Struct):
    """`lethal = false` leaves at least 1 HP. `type` is only a label for hooks."""

    source: Unit | None = None
    type: TypeId = ""
    lethal: bool = True


_PLAIN_DAMAGE = DamageOptions()
ExactAmount = Annotated[Ratio, Between(0, (1 << 63) - 1)]


@verb()
def damage(
    call: Call, unit: Unit, amount: ExactAmount, options: DamageOptions = _PLAIN_DAMAGE
) -> int:
    """Takes a plain amount of HP, whatever the unit's type, DEF or guard. In a `tick` hook it is a
    tick: at least 1, and less on a boss. Returns the HP really lost."""
    engine, source = call.engine, options.source
    cause: DamageCause
    if call.role in ("tick", "any_tick"):
        cause, whole = "tick", vitals.tick_amount(engine, unit, amount)
    else:
        cause, whole = "direct", amount.num // amount.den
        source = source or (None if call.role == "play" else call.user)
    by = call.definition.id
    return vitals.damage(
        engine, unit, whole, cause, source, type=options.type, by=by, lethal=options.lethal
    )


@verb()
def heal(call: Call, unit: Unit, amount: Amount) -> int:
    """Gives HP to a living unit. Returns the HP really gained."""
    return vitals.heal(call.engine, unit, amount, call.definition.category, call.user)


@verb()
def revive(call: Call, unit: Unit, hp: Amount) -> bool:
    """Brings a fallen unit back with this much HP. False if it had not fallen."""
    return vitals.revive(call.engine, unit, hp)


@verb()
def mana(call: Call, unit: Unit, change: Change) -> int:
    """Gives mana, or takes it with a negative number. Returns the real change."""
    return vitals.change_mana(call.engine, unit, change)


@verb()
def stage(call: Call, unit: Unit, stat: StagedStat, by: Change) -> int:
    """Raises or lowers a stage. Returns how far it really moved."""
    return stages.change(call.engine, unit, stat, by, call.user)


class InflictOptions(msgspec.Struct):
    """`chance` is in percent. `turns` replaces the status's own duration."""

    chance: Chance | None = None
    turns: Turns | None = None
    level: Turns = 1


_FOR_CERTAIN = InflictOptions()


@verb()
def inflict(
    call: Call, unit: Unit, status: StatusId, options: InflictOptions = _FOR_CERTAIN
) -> Status | None:
    """Adds a status, or raises its level. Returns it, or nil if nothing changed."""
    engine, chance = call.engine, options.chance
    if not unit.hp or (chance and not engine.dice.chance(chance.num, "effect", den=chance.den)):
        return None
    return statuses.inflict(engine, unit, status, call.user, options.level, options.turns)


@verb()
def shield(call: Call, unit: Unit, points: Amount) -> Status | None:
    """Adds shield points, which absorb damage from hits until they are used up."""
    engine = call.engine
    kind = engine.tuning.battle.shield_status
    return statuses.inflict(engine, unit, kind, call.user, points) if points else None


@verb()
def cure(call: Call, unit: Unit, which: list[StatusId] | None = None) -> int:
    """Removes a status or a list of them; by default every harmful one. A skill never removes its
    own user's hard control. Returns how many it removed."""
    own_skill = call.user is unit and isinstance(call.definition, SkillDef)
    return len(statuses.cure(call.engine, unit, which, own_skill))


class AdjustOptions(msgspec.Struct):
    level: Annotated[int, Between(0, floor=True, clamp=True)] | None = None
    turns: Annotated[int, Between(0, floor=True, clamp=True)] | None = None


@verb()
def adjust(call: Call, status: Status, to: AdjustOptions) -> None:
    """Sets a status's level or remaining turns. Zero of either ends it."""
    statuses.adjust(call.engine, status, to.level, to.turns)


class SummonOptions(msgspec.Struct):
    """By default on the user's side, at the user's level, on a free tile that suits its reach."""

    side: Literal["heroes", "monsters"] | None = None
    level: Level | None = None
    tile: Tile | None = None


_ANYWHERE = SummonOptions()


@verb()
def summon(call: Call, monster: MonsterId, options: SummonOptions = _ANYWHERE) -> Unit | None:
    """Adds a unit until the battle ends. It follows the monster rules from the next round on, and
    gives no reward. Returns nil if there is no room."""
    _in_battle(call)
    engine, user = call.engine, call.user
    if len(engine.units) > MAX_SUMMONS:
        raise Invalid(f"one battle may see {MAX_SUMMONS} summons at most")
    side = options.side or (user.side if user else MONSTERS)
    level = options.level or (user.level if user else danger(engine))
    return field.summon(engine, monster, side, level, options.tile)


@verb()
def dismiss(call: Call, unit: Unit) -> bool:
    """Sends a unit away, without a death or a reward. A companion leaves for good, and leaves the
    crystals behind. False for the leading hero."""
    engine = call.engine
    if not unit.tile or (engine.in_run and unit is units.leader(engine)):
        return False
    field.dismiss(engine, unit)
    if not engine.battle and unit.id in engine.world.all(Hero):
        field.remove_units(engine, [unit])
    return True


@verb()
def move(call: Call, unit: Unit, tile: Tile) -> bool:
    """Puts a unit on any free tile of its side. False if the tile is taken. A fallen ally there
    gives way, if the tuning has `fallen_give_way`."""
    _in_battle(call)
    return field.shove(call.engine, unit, tile)


@verb()
def swap(call: Call, unit: Unit, other: Unit) -> bool:
    """Has two units of one side, fallen or not, change places. False if they are not such."""
    _in_battle(call)
    return field.swap(call.engine, unit, other)


@verb()
def mark(
    call: Call, side: Literal["heroes", "monsters"], tile: Tile, warning: str | None = None
) -> None:
    """Shows a warning on a tile, which the smart bot heeds too. Without a text, takes it off."""
    marks = _in_battle(call).marks
    marks.pop(f"{side} {tile}", None)
    if warning:
        marks[f"{side} {tile}"] = warning


@verb()
def retype(
    call: Call, unit: Unit, type: TypeId | None = None, second: TypeId | None = None
) -> None:
    """Changes a unit's defensive type until the battle ends, or gives it two. Nil is no type."""
    _in_battle(call)
    if unit.hp:
        if unit.own_type is None:
            unit.own_type = unit.type
        second = second if second != type else None
        unit.type, unit.second_type = type or "", second or ""
        call.engine.note(log.Retype(unit.id, type, second or msgspec.UNSET))


@verb(api=2)
def pool(call: Call, unit: Unit, pool: PoolId, change: Change) -> int:
    """Adds to a unit's pool, or takes from it with a negative number. Returns the real change."""
    return gauges.change(call.engine, unit, call.engine.content.pools[pool], change)


@verb(api=2)
def extra_action(call: Call, unit: Unit) -> bool:
    """Has a unit act next, on top of its other actions. False if it has fallen, or the battle
    is decided."""
    battle = _in_battle(call)
    if not unit.hp or battle.outcome:
        return False
    queue = call.engine.cursor.queue
    if len(queue) >= hooks.MAX_QUEUE:
        raise Invalid(f"a round may have {hooks.MAX_QUEUE} actions at most")
    queue.insert(0, unit.id)
    call.engine.note(log.ExtraAction(unit.id))
    return True


@verb(api=2)
def drop_action(call: Call, unit: Unit) -> bool:
    """Takes a unit's next action out of this round. False if it had none left."""
    _in_battle(call)
    return turns.drop_action(call.engine, unit)


class Plan(msgspec.Struct):
    """`action` is `"skill"` if it has a `skill`, and else `"attack"` by default. A `target` is
    followed wherever it goes. With `tiles`, a skill for a group reaches only those who stand there
    by then, and any other action prefers them. `amount` is only shown: by default the damage that
    the plan would do as things stand, if its blows land without a crit."""

    action: Literal["attack", "skill", "defend", "move", "wait"] | None = None
    skill: SkillId = ""
    target: Unit | None = None
    tiles: list[Tile] = []
    amount: Amount | None = None


@verb(api=2)
def intend(call: Call, unit: Unit, plan: Plan | None = None) -> None:
    """Announces a unit's next action on its card. It takes that if it can, and else follows the
    monster rules. Without a plan, this takes the announcement back."""
    _in_battle(call)
    if plan is None or not unit.hp:
        if unit.id in call.engine.world:
            call.engine.world.remove(unit.id, Intent)
        return
    action = plan.action or ("skill" if plan.skill else "attack")
    tiles, target = sorted(set(plan.tiles)), plan.target.id if plan.target else ""
    if (action == "skill") != bool(plan.skill):
        raise Invalid('a skill goes with action = "skill", and only with that')
    if action == "move" and len(tiles) != 1:
        raise Invalid("a move needs its tile, as in tiles = { 4 }")
    if plan.skill and plan.skill not in actions.skills_of(call.engine, unit):
        raise Invalid(f"{unit.name} lacks the skill '{plan.skill}'")
    call.engine.world.add(unit.id, Intent(action, plan.skill, tiles, plan.amount, target))


@verb(api=2)
def warn(call: Call, unit: Unit, warning: str | None = None) -> None:
    """Keeps a warning about a unit in view for as long as it stands. Without a text, takes it
    off."""
    warnings = _in_battle(call).warnings
    warnings.pop(unit.id, None)
    if warning:
        warnings[unit.id] = warning


class UseOptions(msgspec.Struct):
    user: Unit | None = None


@verb()
def use(
    call: Call, skill: SkillId, target: Unit | None = None, options: UseOptions | None = None
) -> None:
    """Runs any skill at once, with no cost, reach or ban."""
    engine = call.engine
    definition = engine.content.skills[skill]
    user = _user(call, options.user if options else None, "user")
    if definition.target not in targets.AIMED:
        target = user if definition.target == "self" else None
    elif target is None:
        raise Invalid(f"{definition.name} needs a target")
    if user.tile:
        engine.note(log.Cast(user.id, skill))
        actions.use_skill(engine, user, definition, target, call)


@verb()
def schedule(call: Call, rounds: Count, handler: str, data: Any = None) -> None:
    """Calls this definition's `handlers[handler](ctx, data)` before the ticks of the round that is
    `rounds` after this one, with today's `ctx.user` and `ctx.target`. `data` follows the rules of
    `ctx.state`. The battle's end cancels it."""
    battle = _in_battle(call)
    engine, definition = call.engine, call.definition
    if handler not in definition.handlers:
        raise Invalid(
            f"{unknown('handler', handler, definition.handlers)} "
            f"({definition.id} needs handlers = {{ {handler} = function(ctx, data) ... end }})"
        )
    if len(engine.world.all(Timer)) >= MAX_TIMERS:
        raise Invalid(f"{MAX_TIMERS} handlers may be waiting at most")
    text = "" if data is None else f"[{saved.dump(data, 'data') or '{}'}]"
    if complaint := lack_of_room(engine, len(text)):
        raise Invalid(complaint)
    timer = Timer(
        id=engine.new_id("timer"),
        round=battle.round + rounds,
        kind=definition.category,
        definition=definition.id,
        handler=handler,
        user=call.user.id if call.user else "",
        target=call.target.id if call.target else "",
        data=text,
    )
    engine.world.create(timer.id, timer)
    engine.note(log.Schedule(definition.id, handler, timer.round))


@verb("look")
def allies(call: Call, unit: Unit | None = None) -> list[Unit]:
    """The living units on a unit's side, itself included, by tile. By default the user's side, or
    the heroes'."""
    return _living(call, unit, same_side=True)


@verb("look")
def enemies(call: Call, unit: Unit | None = None) -> list[Unit]:
    """The living units on the other side, by tile."""
    return _living(call, unit, same_side=False)


def _living(call: Call, unit: Unit | None, same_side: bool) -> list[Unit]:
    unit = unit or call.user
    side = unit.side if unit else HEROES
    found = [u for u in call.engine.units.values() if u.hp and (u.side == side) == same_side]
    return sorted(found, key=lambda other: other.tile)


@verb("look")
def fallen(call: Call, unit: Unit | None = None) -> list[Unit]:
    """The fallen units on a unit's side."""
    unit = unit or call.user
    return [u for u in units.side(call.engine, unit.side if unit else HEROES) if not u.hp]


@verb("look")
def potency(call: Call, unit: Unit) -> int:
    """How strongly the running item works on this unit, in percent: 100 unless a hook differs."""
    item = call.definition.id if call.definition.category == "item" else None
    return hooks.Potency(unit.id, item).fire(call.engine).value
