"""`shardfall play`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from shardfall.bots import BOTS, Bot
from shardfall.commands.shared import (
    ascii_option,
    at_a_terminal,
    content_with,
    force_option,
    json_option,
    mod_option,
    option_id,
    print_json,
    record_option,
    say,
    seed_option,
)
from shardfall.errors import ModError, ScriptError, ShardfallError
from shardfall.game import Entry, Game, Refused, Start
from shardfall.mods.content import Content, load
from shardfall.mods.installed import find_mod, remember_places, todays_mods
from shardfall.replay import saves
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.roguelike import glances
from shardfall.roguelike.duel import report
from shardfall.roguelike.screens import panels
from shardfall.support.names import BASE
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Quit, Sitting

BOT_EVENTS = 1000  # a bot that never completes its quest can recover for ever
_LATEST = "\0latest"


@click.command()
@seed_option
@click.option("--hero", metavar="CLASS", help="Play this class's hero.")
@click.option("--job", metavar="JOB", help="Start with this job's crystal.")
@click.option("--permadeath", is_flag=True, help="The first defeat ends the run.")
@mod_option
@record_option
@force_option
@click.option(
    "--continue",
    "resume",
    is_flag=False,
    flag_value=_LATEST,
    metavar="[FILE]",
    help="Go on with a run; by default the latest that is unfinished.",
)
@click.option("--adopt", is_flag=True, help="With --continue: switch the run to today's content.")
@click.option("--plain", is_flag=True, help="Numbered menus on stdin and stdout.")
@ascii_option
@click.option("--dev", is_flag=True, help="Reload changed mods between commands, and allow grants.")
@click.option("--bot", type=click.Choice(list(BOTS), case_sensitive=False), help="Let a bot play.")
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help=f"Stop when the run has had N events in all. Bots: {BOT_EVENTS} more by default.",
)
@json_option
def play(
    seed: str | None,
    hero: str | None,
    job: str | None,
    permadeath: bool,
    mods: tuple[str, ...],
    record: Path | None,
    force: bool,
    resume: str | None,
    adopt: bool,
    plain: bool,
    ascii_only: bool,
    dev: bool,
    bot: str | None,
    max_events: int | None,
    as_json: bool,
) -> None:
    """Play a run. Every command is saved as you go."""
    full_screen = at_a_terminal() and not (plain or bot or as_json)
    if full_screen and _options_given() <= {"ascii_only"}:
        _show_title(ascii_only)
        return
    if resume is None:
        if adopt:
            raise click.UsageError("--adopt goes with --continue")
        content = content_with(mods)
        remember_places(content.mods)
        picks = _picks(content, hero, job)
        start = Start(saves.new_seed() if seed is None else seed, permadeath)
        journal = Journal.begin(record or saves.new_save(), content, start, force)
    else:
        if seed is not None or permadeath:
            raise click.UsageError("a run keeps its seed and rules; --continue takes neither")
        journal = _resume(resume, record, force)
    game = journal.game
    watch = (lambda: load(todays_mods(game.content.mods, mods))) if dev else None

    with Sitting(game, journal, watch, quiet=as_json) as sitting:
        screen = PlainScreen(sitting)
        remembered = saves.remember(journal.path)
        if resume is not None:
            picks = _picks(game.content, hero, job)
            if picks and game.prompt != "creation":
                say("note: this run has its hero and job, so those options do nothing", err=True)
            _update(screen, game, mods, adopt or dev)
        if bot:
            limit = game.events + BOT_EVENTS if max_events is None else max_events
            _let_play(sitting, BOTS[bot](game.scene().seed), picks, limit)
        elif full_screen:
            journal.durable = True
            notes = [{"kind": "say", "text": f"Note: {notice}."} for notice in journal.notices]
            _show_game(sitting, journal.recap + screen.told + notes, picks, max_events, ascii_only)
        else:
            journal.durable = True
            screen.say(
                [f"Shardfall. Seed {game.scene().seed}. Type ? for help, and q to save and quit."]
            )
            screen.tell(journal.recap)
            with suppress(Quit):
                while _goes_on(sitting, max_events):
                    if (picked := glances.picked(game, picks)) is None:
                        screen.take_turn()
                    else:
                        screen.tell(game.apply(picked))
        _conclude(screen, journal, as_json, remembered)


def _options_given() -> set[str]:
    ctx = click.get_current_context()
    return {n for n in ctx.params if ctx.get_parameter_source(n) != ParameterSource.DEFAULT}


def _show_title(ascii_only: bool) -> None:
    from shardfall.ui.full.app import show
    from shardfall.ui.full.title import Title

    title = Title()
    show(title, ascii_only)
    if title.played:
        say(f"Saved in {title.played}")


def _show_game(
    sitting: Sitting,
    recap: list[Entry],
    picks: dict[str, str],
    max_events: int | None,
    ascii_only: bool,
) -> None:
    from shardfall.ui.full.app import show
    from shardfall.ui.full.playing import GamePage

    def autopilot() -> list[Entry] | None:
        picked = glances.picked(sitting.game, picks)
        return sitting.apply(picked) if picked else None

    page = GamePage(sitting, recap, autopilot, lambda: _goes_on(sitting, max_events))
    show(page, ascii_only)
    if page.failure:
        raise page.failure


def _picks(content: Content, hero: str | None, job: str | None) -> dict[str, str]:
    given = (("hero", "class", hero), ("job", "job", job))
    return {
        step: option_id(content.definitions, kind, typed, f"--{step}")
        for step, kind, typed in given
        if typed is not None
    }


def _resume(resume: str, record: Path | None, force: bool) -> Journal:
    path = saves.latest_unfinished() if resume == _LATEST else Path(resume)
    if record and not (record.exists() and path.exists() and record.samefile(path)):
        run = read_run(path)
        journal = Journal.fork(run, run.check_number(None), record, force)
    else:
        journal = Journal.resume(path)
    for notice in journal.notices:
        say(f"note: {notice}", err=True)
    return journal


def _update(screen: PlainScreen, game: Game, mods: tuple[str, ...], adopt: bool) -> None:
    """A run keeps its own content unless the player asks."""
    try:
        today = todays_mods(game.content.mods, mods)
    except ModError:
        if adopt or mods:
            raise
        return
    if adopt:
        remember_places(list(map(find_mod, mods)))
        for mod in (mod for mod in game.content.mods if any(mod is other for other in today)):
            if mod.id != BASE:
                say(
                    f"note: '{mod.id}' was not found, so it stays as it is; add --mod PATH",
                    err=True,
                )
    if {m.id: m.files for m in today} == {m.id: m.files for m in game.content.mods}:
        return
    if not adopt:
        say("note: this run goes on with its own content; --adopt switches to today's", err=True)
        return
    try:
        screen.tell(game.adopt(load(today)))
    except Refused as refused:
        raise ModError(f"cannot adopt today's content: {refused}") from None


def _goes_on(sitting: Sitting, max_events: int | None) -> bool:
    game = sitting.game
    if game.over or sitting.interrupted:
        return False
    return max_events is None or not game.at_a_stop or game.events < max_events


def _let_play(sitting: Sitting, bot: Bot, picks: dict[str, str], max_events: int) -> None:
    game = sitting.game
    while _goes_on(sitting, max_events):
        if game.prompt == "choice" and not game.legal():
            where = f"{sitting.journal.path}: " if sitting.journal else ""
            raise ShardfallError(f"{where}the bot finds no way on: every answer is refused")
        try:
            game.apply(glances.picked(game, picks) or bot.choose(game))
        except ScriptError as error:
            complaint = sitting.report(error)
            if not sitting.on_old_code(error):
                raise ShardfallError(complaint) from None
            say(f"error: {complaint}\nThe bot abandons the event.", err=True)
            game.apply(("grant", "abandon"))


def _conclude(screen: PlainScreen, journal: Journal, as_json: bool, remembered: bool) -> None:
    game = journal.game
    scene = game.scene()
    run = scene.run
    if run is None and as_json:
        print_json({**report(game, screen.told), "commands": journal.commands})
    elif run is None:
        screen.say([f"Outcome: {scene.outcome or 'stopped'}."])
    elif as_json:
        leader = next(iter(scene.heroes), None)
        result: dict[str, Any] = {
            "outcome": run.outcome or "stopped",
            "events": run.events,
            "commands": journal.commands,
            "level": leader.level if leader else 0,
            "defeats": run.defeats,
            "quest_complete": run.quest_complete,
            "hash": game.hash,
            "hero": leader.hero.hero_class if leader and leader.hero else None,
            "flawless": run.flawless,
            "score": run.score,
            "seed": scene.seed,
            "file": str(journal.path),
        }
        print_json(result)
    else:
        screen.say(["", *panels.summary(game.content.definitions, scene, run)])
        say(f"Saved in {journal.path}")
        if not game.over:
            which = "" if remembered else f" {journal.path}"
            say(f"Go on with: shardfall play --continue{which}")
