"""Opening, running and closing an event, and its questions."""

from functools import partial

from ecs.commands import Command, CommandDef, Deed, Label, Prompt, Refused, number, numbers
from systems import describe, hooks, inventory, relics, units
from systems.components import Ending, Frame, Map, Option, Run
from systems.definitions import Definitions
from systems.engine import Call, Engine
from systems.run import growth, log, worldmap


def open_event(engine: Engine, event: str) -> None:
    engine.world.create(Frame.sole, Frame(event))
    engine.note(log.Event(event))
    hooks.EventStart(event).fire(engine)
    if units.wiped_out(engine):
        close_event(engine, completed=False)
    else:
        engine.go("event")


def open_aside(engine: Engine) -> None:
    """An event that was queued to come at once is played. It takes no chunk and no time."""
    if asides := engine.world.one(Map).asides:
        frame = Frame(asides.pop(0), aside=True)
        engine.world.create(Frame.sole, frame)
        engine.note(log.Event(frame.event))
        engine.go("event")


def resume(engine: Engine, answer: object) -> None:
    """Gives the waiting event its answer."""
    frame = engine.world.one(Frame)
    frame.tape.append(answer)
    frame.question, frame.options = "", []
    frame.stock, frame.markup, frame.sold = [], 0, {}
    frame.fight_on = False
    engine.go("event")


def play_event(engine: Engine) -> None:
    """The open event's `play` runs until it waits, ends, or fells the party."""
    frame, leader = engine.world.one(Frame), units.leader(engine)

    def call_in(content: Definitions) -> Call:
        event = content.events[frame.event]
        return Call(engine, event.play, event, "play", leader)

    if engine.behaviour.play(frame, call_in, partial(units.wiped_out, engine)):
        close_event(engine, completed=not units.wiped_out(engine))


def close_event(engine: Engine, completed: bool) -> None:
    frame = engine.world.one(Frame)
    if not frame.aside:
        engine.world.add(Run.sole, Ending(frame.event, completed))
    engine.world.destroy(Frame.sole)
    engine.go("onward" if frame.aside else "event_end")


def _ending(engine: Engine) -> Ending:
    return engine.world.all(Ending)[Run.sole]


def give_event_exp(engine: Engine) -> None:
    """Each hero gains EXP for an event that was completed."""
    if _ending(engine).completed:
        level = growth.danger(engine)
        for unit in units.party(engine):
            share = growth.exp_share(engine, unit, level)
            growth.gain_exp(engine, unit, engine.tuning.rewards.event_exp * share // 100, "event")


def update_quest(engine: Engine) -> None:
    """A completed step moves the main quest on. An unbeaten boss returns in the next section."""
    trail, ending = engine.world.one(Map), _ending(engine)
    definition, step = engine.content.events.get(ending.event), worldmap.next_step(engine)
    was_owed = any(event == ending.event for event, _ in trail.returning)
    trail.returning = [entry for entry in trail.returning if entry[0] != ending.event]
    if step and step.event == ending.event:
        if ending.completed:
            _finish_step(engine)
    elif not ending.completed and definition and (was_owed or definition.kind == "boss"):
        trail.returning.append((ending.event, trail.section + 1))


def _finish_step(engine: Engine) -> None:
    run = engine.run
    run.step += 1
    if not worldmap.next_step(engine):
        run.completed_at = run.events + 1
        run.flawless = not run.defeats
        run.goal = ""
        engine.note(log.QuestComplete(run.quest))


def event_end_hooks(engine: Engine) -> None:
    """The `event_end` hooks."""
    ending = _ending(engine)
    hooks.EventEnd(ending.event, ending.completed).fire(engine)


def forget_event(engine: Engine) -> None:
    """The event is over."""
    engine.world.remove(Run.sole, Ending)


def pass_time(engine: Engine) -> None:
    """The count of events and the clock move on."""
    engine.run.events += 1
    engine.run.minutes += engine.tuning.run.event_minutes


def option_refusal(engine: Engine, option: Option) -> str | None:
    content = engine.content
    if option.refuse:
        return option.refuse
    if option.gold > engine.party.gold:
        return f"That takes {option.gold} gold."
    if option.item and option.item not in engine.party.inventory:
        return f"The party has no {content.items[option.item].name}."
    if option.relic in engine.party.relics:
        return f"The party has {content.relics[option.relic].name} already."
    if option.talent and not growth.talented(engine, option.talent):
        return f"Nobody has {content.talents[option.talent].name}."
    return None


class Choose(CommandDef):
    """Gives an answer, counted from 1, and pays what it takes."""

    word = "choose"

    def options(self, engine: Engine) -> list[Command]:
        return numbers(len(engine.world.one(Frame).options))

    def label(self, engine: Engine, answer: str) -> Label:
        option = engine.world.one(Frame).options[int(answer) - 1]
        content, notes, gifts = engine.content, [], []
        # What the party lacks is in the refusal.
        if 0 < option.gold <= engine.party.gold:
            notes.append(f"costs {option.gold} gold")
        if option.item in engine.party.inventory:
            notes.append(f"costs {content.name('item', option.item)}")
        if option.talent and growth.talented(engine, option.talent):
            notes.append(content.name("talent", option.talent))
        if option.risky:
            notes.append("risky")

        def gift(words: str, name: str, about: str) -> str:
            """A row has little room, so it does not repeat a name that is the whole answer."""
            return about if name == option.text else f"{words} {name}: {about}".strip(": ")

        if relic := content.relics.get(option.relic):
            gifts.append(gift("gives", relic.name, describe.about(content, relic)))
        if prize := content.relics.get(option.prize):
            gifts.append(gift("for", prize.name, describe.about(content, prize)))
        if job := content.jobs.get(option.crystal):
            gifts.append(gift("gives one", f"{job.name} crystal", describe.about(content, job)))
        if skill := content.skills.get(option.skill):
            gifts.append(describe.about(content, skill))
        if item := content.items.get(option.offers):
            if item.slot:
                gifts.append(describe.against_party(content, item, units.party(engine)))
            unnamed = "" if item.name in option.text else f"{item.name}: "
            gifts.append(unnamed + describe.about(content, item))
        return Label(option.text, " | ".join(filter(None, [", ".join(notes), *gifts])))

    def accept(self, engine: Engine, answer: str) -> Deed:
        options = engine.world.one(Frame).options
        chosen = number(answer, 1, len(options), "option")
        option = options[chosen - 1]
        if reason := option_refusal(engine, option):
            raise Refused(reason)

        def choose() -> None:
            engine.note(log.Choice(chosen, option.text))
            inventory.change_gold(engine, -option.gold)
            if option.item:
                inventory.lose(engine, option.item)
            if option.relic:
                relics.gain(engine, option.relic)
            if option.crystal:
                growth.gain_crystal(engine, option.crystal)
            resume(engine, chosen)

        return choose


CHOICE = Prompt(
    "An event has a question.",
    lambda engine: engine.world.one(Frame).question or "What do you do?",
    [Choose()],
    within=[Frame],
)
