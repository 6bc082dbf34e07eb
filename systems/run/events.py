"""Opening, running and closing an event, and its questions."""

from collections.abc import Iterator

from ecs.components import Frame, Map, Option
from systems import hooks, inventory, units
from systems.engine import Engine
from systems.processor import Command, Deed, Question, Refused, System, not_now, number
from systems.run import growth, recovery, worldmap


def open_event(engine: Engine, event: str) -> None:
    engine.world.create("@event", Frame(event))
    engine.note({"kind": "event", "event": event})
    hooks.notify(engine, "event_start", event=event)
    if wiped_out(engine):
        close_event(engine, completed=False)
    else:
        engine.go("event")


def wiped_out(engine: Engine) -> bool:
    return not any(unit.hp for unit in units.party(engine))


def resume(engine: Engine, answer: object) -> None:
    """Gives the waiting event its answer."""
    frame = engine.world.one(Frame)
    frame.tape.append(answer)
    frame.question, frame.options, frame.stock, frame.markup, frame.fight_on = "", [], [], 0, False
    engine.go("event")


class Events(System):
    phase = "event"

    def act(self, engine: Engine) -> None:
        if engine.behaviour.play(engine, engine.world.one(Frame)):
            close_event(engine, completed=not wiped_out(engine))


def close_event(engine: Engine, completed: bool) -> None:
    """An event is not completed if it ends in a battle that was not won, or fells the party."""
    trail = engine.world.one(Map)
    event = engine.world.one(Frame).event
    engine.world.destroy("@event")
    definition = engine.content.events.get(event)
    step = worldmap.next_step(engine)

    trail.returning = [entry for entry in trail.returning if entry[0] != event]
    if completed:
        level = growth.danger(engine)
        for unit in units.party(engine):
            share = growth.exp_share(engine, unit, level)
            growth.gain_exp(engine, unit, engine.tuning.rewards.event_exp * share // 100, "event")
    if step and step.event == event:
        if completed:
            _finish_step(engine)
    elif not completed and definition and definition.kind == "boss":
        trail.returning.append((event, trail.section + 1))
    hooks.notify(engine, "event_end", event=event, completed=completed)
    pass_time(engine)
    if wiped_out(engine):
        recovery.face_defeat(engine)
    else:
        worldmap.move_on(engine)


def pass_time(engine: Engine) -> None:
    engine.run.events += 1
    engine.run.minutes += engine.tuning.run.event_minutes


def _finish_step(engine: Engine) -> None:
    run = engine.run
    run.step += 1
    if not worldmap.next_step(engine):
        run.completed_at, run.flawless, run.goal = run.events + 1, not run.defeats, ""
        engine.note({"kind": "quest_complete", "quest": run.quest})


def option_refusal(engine: Engine, option: Option) -> str | None:
    content = engine.content
    if option.refuse:
        return option.refuse
    if option.gold > engine.party.gold:
        return f"That takes {option.gold} gold."
    if option.item and option.item not in engine.party.inventory:
        return f"The party has no {content.items[option.item].name}."
    if option.talent and not growth.talented(engine, option.talent):
        return f"Nobody has {content.talents[option.talent].name}."
    return None


class Choice(Question):
    phase = "choice"

    def candidates(self, engine: Engine) -> Iterator[Command]:
        return (("choose", str(n + 1)) for n in range(len(engine.world.one(Frame).options)))

    def accept(self, engine: Engine, command: Command) -> Deed:
        if len(command) != 2 or command[0] != "choose":
            raise not_now(command)
        options = engine.world.one(Frame).options
        chosen = number(command[1], 1, len(options), "option")
        option = options[chosen - 1]
        if reason := option_refusal(engine, option):
            raise Refused(reason)

        def choose() -> None:
            engine.note({"kind": "choice", "option": chosen, "text": option.text})
            inventory.change_gold(engine, -option.gold)
            if option.item:
                inventory.lose(engine, option.item)
            resume(engine, chosen)

        return choose
