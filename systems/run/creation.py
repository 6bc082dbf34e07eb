"""A new game: hero, job, rolled skill, weapon, talent, trait and look."""

from contextlib import suppress

from ecs.commands import Command, CommandDef, Deed, Label, Prompt, Refused
from ecs.hooks import refresh_listeners
from systems import crystals, describe, hooks, inventory, units
from systems.components import Hero, History, Map, Run, Unit
from systems.engine import Call, Engine
from systems.run import growth, log, worldmap

LEADER_TILE = 2


def open_run(engine: Engine, permadeath: bool) -> None:
    for component in (Run(permadeath), Map(), History()):
        engine.world.create(component.sole, component)
    engine.ask("creation")


class Pick(CommandDef):
    """One step. By default its choices are all content of its `kind`, for a field of `Hero`."""

    kind = ""

    def choices(self, engine: Engine) -> list[str]:
        return list(engine.content.by_kind[self.kind])

    def options(self, engine: Engine) -> list[Command]:
        return [(choice,) for choice in self.choices(engine)]

    def label(self, engine: Engine, choice: str) -> Label:
        return describe.label(engine.content, self.kind, choice) if self.kind else Label(choice)

    def accept(self, engine: Engine, choice: str) -> Deed:
        if choice not in self.choices(engine):
            raise _not_listed(engine, (self.word, choice))

        def pick() -> None:
            engine.run.picks[self.word] = choice
            unit = self.hero(engine, choice)
            engine.note(log.Pick(unit.id, self.word, choice))
            self.take(engine, unit, choice)
            units.at_full_strength(engine, unit)
            refresh_listeners(engine)

        return pick

    def hero(self, engine: Engine, choice: str) -> Unit:
        return units.leader(engine)

    def take(self, engine: Engine, unit: Unit, choice: str) -> None:
        setattr(engine.world.all(Hero)[unit.id], self.word, choice)


class PickHero(Pick):
    """Picks the hero, by class."""

    word, kind, title = "hero", "class", "Choose your hero"

    def label(self, engine: Engine, choice: str) -> Label:
        hero = engine.content.classes[choice].hero
        return describe.label(engine.content, self.kind, choice, f"{hero} the")

    def hero(self, engine: Engine, choice: str) -> Unit:
        return units.create_hero(engine, choice, choice, 1, LEADER_TILE)

    def take(self, engine: Engine, unit: Unit, choice: str) -> None:
        unit.commanded = True


class PickJob(Pick):
    """Picks the first crystal. A starter skill is rolled with it."""

    word = kind = "job"
    title = "Choose a job. You start with its crystal, and using that unlocks more abilities"

    def take(self, engine: Engine, unit: Unit, choice: str) -> None:
        crystals.create(engine, choice).bearer = unit.id
        if starters := [skill.id for skill in engine.content.skills.values() if skill.starter]:
            growth.learn(engine, unit, engine.dice.pick(starters, "starter"))


class PickWeapon(Pick):
    """Picks one of the starter weapons."""

    word, kind, title = "weapon", "item", "Choose a weapon. Melee reaches only from the front row"

    def choices(self, engine: Engine) -> list[str]:
        items = engine.content.items.values()
        return [item.id for item in items if item.starter and item.slot == "weapon"]

    def label(self, engine: Engine, choice: str) -> Label:
        """The hero is unarmed, so it is set against the bare stats."""
        label, content = super().label(engine, choice), engine.content
        stats, gains = self.hero(engine, choice).stats, content.items[choice].stats
        changes = ", ".join(
            f"{name} {stats.get(stat, 0)} -> {max(0, stats.get(stat, 0) + gains[stat])}"
            for stat, name in content.stat_names.items()
            if gains.get(stat)
        )
        label.detail = " | ".join(filter(None, [changes, label.detail]))
        return label

    def take(self, engine: Engine, unit: Unit, choice: str) -> None:
        unit.equipment["weapon"] = choice


class PickTalent(Pick):
    """Picks the hero's talent."""

    word, kind, title = "talent", "talent", "Choose a talent"


class PickTrait(Pick):
    """Picks the hero's trait."""

    word, kind, title = "trait", "trait", "Choose a trait"


class PickGlyph(Pick):
    """Picks the hero's sign on the screen."""

    word, title = "glyph", "Choose your glyph"

    def choices(self, engine: Engine) -> list[str]:
        return engine.tuning.heroes.glyphs


class PickColour(Pick):
    """Picks the colour of that sign."""

    word, title = "colour", "Choose your colour"

    def choices(self, engine: Engine) -> list[str]:
        return engine.tuning.heroes.colours


STEPS = [PickHero(), PickJob(), PickWeapon(), PickTalent(), PickTrait(), PickGlyph(), PickColour()]


_LOOKS = 2  # the last steps


def next_step(engine: Engine) -> CommandDef | None:
    """Each mod's command is a step, before the looks. One with nothing to choose is left out."""
    guests = list(engine.rules.schedule.prompts["creation"].commands.values())[len(STEPS) :]
    steps: list[CommandDef] = [*STEPS[:-_LOOKS], *guests, *STEPS[-_LOOKS:]]
    todo = (step for step in steps if step.word not in engine.run.picks)
    return next((step for step in todo if _has_choices(engine, step)), None)


def _has_choices(engine: Engine, step: CommandDef) -> bool:
    if isinstance(step, Pick):
        return bool(step.choices(engine))
    for option in step.options(engine):
        with suppress(Refused):
            step.accept(engine, *option)
            return True
    return False


def _host(engine: Engine, word: str, deed: Deed, free: bool) -> Deed:
    def take() -> None:
        engine.run.picks[word] = ""
        deed()
        units.at_full_strength(engine, units.leader(engine))

    return take


def _due(engine: Engine) -> CommandDef:
    step = next_step(engine)
    assert step
    return step


def _not_listed(engine: Engine, command: Command) -> Refused:
    return Refused(f"Choose a {_due(engine).word} from the list.")


CREATION = Prompt(
    "The hero is being made, one step after the other.",
    lambda engine: _due(engine).title,
    STEPS,
    unknown=_not_listed,
    host=_host,
    hides=lambda engine, command: command[0] != _due(engine).word,
    step=_due,
)


def set_out_if_made(engine: Engine) -> None:
    """After the last step, the run starts."""
    engine.offered.clear()  # a mod's step may depend on the one just taken
    if not next_step(engine):
        engine.go("run_start")


def give_quest(engine: Engine) -> None:
    """In the first biome, the hero gets one of the class's quests, and its `begin` runs."""
    run = engine.run
    engine.party.biome = engine.tuning.run.start_biome
    if quests := [q for q in engine.content.quests.values() if q.hero_class == run.picks["hero"]]:
        quest = engine.dice.pick(quests, "quest")
        run.quest = quest.id
        refresh_listeners(engine)
        engine.note(log.Quest(quest.id))
        if quest.begin:
            engine.behaviour.run(Call(engine, quest.begin, quest, "begin", units.leader(engine)))


def pack_bag(engine: Engine) -> None:
    """The tuning's first gold and items."""
    tuning = engine.tuning.run
    inventory.change_gold(engine, tuning.start_gold)
    for item in dict.fromkeys(tuning.start_items):
        inventory.gain(engine, item, tuning.start_items.count(item), identified=True)


def draw_map(engine: Engine) -> None:
    """The first section."""
    worldmap.enter_section(engine, engine.tuning.run.start_biome)


def run_start_hooks(engine: Engine) -> None:
    """The `run_start` hooks."""
    hooks.RunStart().fire(engine)
