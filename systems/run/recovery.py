"""Long Rests, getting up after a defeat, and the end of the run."""

from functools import partial

from ecs.commands import AGAIN, CommandDef, Deed, Label, Prompt, Refused
from ecs.schedule import OVER
from systems import hooks, inventory, units, vitals
from systems.engine import Engine
from systems.fields import Recovery, RunOutcome
from systems.run import log
from systems.run.prices import buying_price


def rest_cooldown(engine: Engine) -> int:
    """Game minutes until a Long Rest is free again."""
    run = engine.run
    if run.rested_at is None:
        return 0
    return max(0, run.rested_at + engine.tuning.recovery.rest_cooldown - run.minutes)


def rest_price(engine: Engine) -> int:
    tuning = engine.tuning.recovery
    if not rest_cooldown(engine):
        return 0
    return tuning.rest_price + tuning.rest_price_per_level * units.leader(engine).level


class Rest(CommandDef):
    """A Long Rest. It is free once in a while, and costs gold in between."""

    word = "rest"
    previewed = True

    def label(self, engine: Engine) -> Label:
        terms = "free"
        if price := rest_price(engine):
            terms = f"{price} gold, or free in {rest_cooldown(engine)} min"
        return Label(f"Long Rest ({terms})", "Full HP and mana, and no ailments.")

    def accept(self, engine: Engine) -> Deed:
        price, cooldown = rest_price(engine), rest_cooldown(engine)
        if price > engine.party.gold:
            raise Refused(f"A Long Rest costs {price} gold for {cooldown} more minutes.")

        def rest() -> None:
            if not cooldown:
                engine.run.rested_at = engine.run.minutes
            inventory.change_gold(engine, -price)
            _get_up(engine, "rest", 100, mana=True)

        return rest


def _get_up(engine: Engine, how: Recovery, hp_percent: int, mana: bool = False) -> None:
    engine.note(log.Recover(how))
    for unit in units.party(engine):
        vitals.restore(engine, unit, hp_percent, mana)


def face_defeat(engine: Engine) -> None:
    """If no hero stands, the party has to recover, or the run ends."""
    if not units.wiped_out(engine):
        return
    engine.note(log.Defeat())
    run = engine.run
    run.defeats += 1
    has_revive = engine.tuning.recovery.revive_item in engine.party.inventory
    is_final = run.permadeath or (run.completed_at is not None and not has_revive)
    if hooks.Defeat(run.defeats, is_final).fire(engine).final or run.permadeath:
        end_run(engine, "defeat")
    else:
        engine.ask("recovery")


class Revive(CommandDef):
    """Gets the party up with a Revive that it holds."""

    word = "revive"

    def label(self, engine: Engine) -> Label:
        return _revive_label(engine, "Use")

    def accept(self, engine: Engine) -> Deed:
        inventory.held_item(engine, engine.tuning.recovery.revive_item)
        return partial(_revive, engine, 0)


class BuyRevive(CommandDef):
    """Pays for a Revive, and uses it."""

    word = "buy_revive"

    def label(self, engine: Engine) -> Label:
        label = _revive_label(engine, "Buy and use")
        label.text += f": {revive_price(engine)} gold"
        return label

    def accept(self, engine: Engine) -> Deed:
        _check_quest_is_on(engine)
        if engine.tuning.recovery.revive_item in engine.party.inventory:
            raise Refused("The party already has one.")
        return partial(_revive, engine, inventory.afford(engine, revive_price(engine)))


def revive_price(engine: Engine) -> int:
    return buying_price(engine, "item", engine.tuning.recovery.revive_item)


def _revive_label(engine: Engine, verb: str) -> Label:
    tuning = engine.tuning.recovery
    name = engine.content.name("item", tuning.revive_item)
    return Label(f"{verb} a {name}", f"{tuning.revive_share}% HP.")


def _revive(engine: Engine, price: int) -> None:
    tuning = engine.tuning.recovery
    inventory.change_gold(engine, -price)
    inventory.lose(engine, tuning.revive_item)
    _get_up(engine, "revive", tuning.revive_share)


class TakeBreak(CommandDef):
    """Gets the party up for nothing, while time passes and the monsters grow."""

    word = "break"

    def label(self, engine: Engine) -> Label:
        tuning = engine.tuning.recovery
        cost = f"{tuning.break_minutes} minutes pass, and monsters grow."
        return Label("Take a Break", f"{tuning.break_share}% HP. {cost}", rank=-1)

    def accept(self, engine: Engine) -> Deed:
        _check_quest_is_on(engine)

        def take_break() -> None:
            engine.run.minutes += engine.tuning.recovery.break_minutes
            engine.run.breaks += 1
            _get_up(engine, "break", engine.tuning.recovery.break_share)

        return take_break


class RestAfterDefeat(Rest):
    """Gets the party up with a Long Rest."""

    previewed = False

    def label(self, engine: Engine) -> Label:
        label = super().label(engine)
        label.rank = 0 if rest_price(engine) else -2  # a free one is the best way
        return label

    def accept(self, engine: Engine) -> Deed:
        _check_quest_is_on(engine)
        return super().accept(engine)


class GiveUp(CommandDef):
    """Ends the run."""

    word = "give_up"
    last_resort = True

    def label(self, engine: Engine) -> Label:
        return Label("End the run", grave=True)

    def accept(self, engine: Engine) -> Deed:
        return partial(end_run, engine, "defeat")


def _check_quest_is_on(engine: Engine) -> None:
    if engine.run.completed_at is not None:
        raise Refused("With the main quest done, only a Revive already held saves the run.")


def _host(engine: Engine, word: str, deed: Deed, free: bool) -> Deed:
    """A mod's command may get the party up, too."""

    def take() -> object:
        deed()
        return AGAIN if units.wiped_out(engine) else None

    return take


RECOVERY = Prompt(
    "The party has fallen. Once the main quest is done, only `revive` gets it up.",
    "The party has fallen. How does it get up?",
    [Revive(), BuyRevive(), TakeBreak(), RestAfterDefeat(), GiveUp()],
    host=_host,
)


def end_run(engine: Engine, outcome: RunOutcome) -> None:
    engine.run.outcome = outcome
    hooks.RunEnd(outcome).fire(engine)
    engine.note(log.RunEnd(outcome, score(engine)))
    engine.ask(OVER)


def score(engine: Engine) -> int:
    return max(0, sum(score_parts(engine).values()))


def score_parts(engine: Engine) -> dict[str, int]:
    """By the names of the tuning's weights."""
    run, party = engine.run, units.party(engine)
    tally = {
        "event": run.events,
        "victory": run.victories,
        "level": party[0].level if party else 0,
        "quest_step": run.step,
        "quest": run.completed_at is not None,
        "flawless": run.flawless,
        "defeat": run.defeats,
    }
    return {name: engine.tuning.run.score.get(name, 0) * n for name, n in tally.items()}
