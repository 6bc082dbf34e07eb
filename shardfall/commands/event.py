"""`shardfall event`."""

from contextlib import suppress
from pathlib import Path

import click

from shardfall.commands.shared import (
    content_with,
    force_option,
    json_option,
    mod_option,
    only_in_the_base_game,
    option_id,
    print_json,
    record_option,
    seed_option,
    set_option,
    settings_from,
)
from shardfall.errors import InputError
from shardfall.game import Game, Refused, Start
from shardfall.replay import saves
from shardfall.replay.journal import Journal
from shardfall.roguelike.duel import standing
from shardfall.roguelike.screens import panels
from shardfall.roguelike.workshop.bench import RunSetup, first_stop
from shardfall.ui import prints
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Quit, Sitting

_AFTER = ("trip", "destination", "recovery", "over")  # the prompts that may follow an event


@click.command()
@click.argument("event_id", metavar="ID")
@click.option("--biome", help="By default the event's first.")
@click.option("--level", type=click.IntRange(1, 9999), help="Of the party and the monsters.")
@click.option("--hero", metavar="CLASS", help="By default the hero whose quest has the event.")
@click.option("--talent", help="The hero's; by default none.")
@click.option("--gold", type=click.IntRange(0, 10**9), default=200, show_default=True)
@seed_option
@set_option
@mod_option
@record_option
@force_option
@json_option
def event(
    event_id: str,
    biome: str | None,
    level: int | None,
    hero: str | None,
    talent: str | None,
    gold: int,
    seed: str | None,
    chosen: tuple[str, ...],
    mods: tuple[str, ...],
    record: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play one event at once. Grants work as in `play --dev`.

    With --json the menus go to stderr, and the log and the party to stdout.
    """
    content = content_with(mods)
    only_in_the_base_game(content, ID=event_id)
    known = content.definitions
    wanted = known.events[option_id(known, "event", event_id, "ID")]
    setup = RunSetup(level=level or wanted.min_level, gold=gold)
    quests = (q for q in known.quests.values() if any(s.event == wanted.id for s in q.steps))
    usual_biome = wanted.biomes[0] if wanted.biomes else ""
    usual_hero = next((quest.hero_class for quest in quests), "")
    setup.biome = option_id(known, "biome", biome, "--biome") if biome else usual_biome
    setup.hero = option_id(known, "class", hero, "--hero") if hero else usual_hero
    setup.talent = option_id(known, "talent", talent, "--talent") if talent else ""

    start = Start(saves.new_seed() if seed is None else seed)
    start.settings = settings_from(content, chosen)
    with prints.heard(content, echo=True):
        journal = Journal.begin(record, content, start, force) if record else None
        game = journal.game if journal else Game(content, start)
    with Sitting(game, journal, watch=lambda: game.content, quiet=as_json) as sitting:
        screen = PlainScreen(sitting)
        try:
            first_stop(game, setup)
            screen.say([f"Seed {start.seed}."])
            screen.tell(game.apply(("grant", "event", wanted.id))[1:])
        except Refused as refused:
            raise InputError(str(refused)) from None
        with suppress(Quit):
            while game.prompt not in _AFTER:
                screen.take_turn()
        scene = game.scene()
        screen.say(
            ["", *(panels.unit_line(known, unit) for unit in scene.heroes), f"{scene.gold} gold"]
        )
        if as_json:
            facts = {"event": wanted.id, "finished": game.prompt in _AFTER, "prompt": game.prompt}
            print_json(facts | standing(game) | {"log": screen.told})
    if sitting.stuck:
        raise click.exceptions.Exit(1)
