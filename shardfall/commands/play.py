"""`shardfall play`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from shardfall.blank import face as blank_face
from shardfall.blank.lab import MAX_COMMANDS
from shardfall.blank.rules import STOPPED
from shardfall.commands.shared import (
    ascii_option,
    at_a_terminal,
    complete_file,
    content_with,
    force_option,
    json_option,
    max_commands_option,
    mod_option,
    note,
    only_in_the_base_game,
    option_id,
    print_json,
    record_option,
    say,
    seed_option,
    set_option,
    settings_from,
)
from shardfall.errors import ModError, ScriptError, ShardfallError
from shardfall.game import Command, Entry, Game, Refused, Start
from shardfall.mods.content import Content, load
from shardfall.mods.games import game_among
from shardfall.mods.installed import find_mod, remember_places, todays_mods, with_dependencies
from shardfall.replay import own_runs, saves
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.roguelike import glances
from shardfall.roguelike.duel import report
from shardfall.roguelike.screens import panels
from shardfall.sim.bots import Bot, bot_id, make_bot
from shardfall.sim.lab import Lab
from shardfall.support.names import BASE
from shardfall.support.platforms import quoted
from shardfall.support.text import one_line
from shardfall.ui import prints
from shardfall.ui.keeper import begin_own_run
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Quit, Sitting

BOT_EVENTS = 1000  # a bot that never completes its quest can recover for ever
_LATEST = "\0latest"


@click.command()
@seed_option
@click.option("--hero", metavar="CLASS", help="Play this class's hero.")
@click.option("--job", metavar="JOB", help="Start with this job's crystal.")
@click.option("--quick", is_flag=True, help="Make the rest of the hero's choices for me.")
@click.option("--daily", is_flag=True, help="Play today's seed, which everybody shares.")
@click.option("--permadeath", is_flag=True, help="The first defeat ends the run.")
@set_option
@mod_option
@record_option
@force_option
@click.option(
    "--continue",
    "resume",
    is_flag=False,
    flag_value=_LATEST,
    metavar="[FILE]",
    shell_complete=complete_file,
    help="Go on with a run; by default the latest that is unfinished.",
)
@click.option("--adopt", is_flag=True, help="With --continue: switch the run to today's content.")
@click.option("--plain", is_flag=True, help="Numbered menus on stdin and stdout.")
@ascii_option
@click.option("--dev", is_flag=True, help="Reload changed mods between commands, and allow grants.")
@click.option("--bot", metavar="ID", help="Let a bot play: smart, random, or a mod's.")
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help=f"Stop when the run has had N events in all. Bots: {BOT_EVENTS} more by default.",
)
@max_commands_option
@json_option
def play(
    seed: str | None,
    hero: str | None,
    job: str | None,
    quick: bool,
    daily: bool,
    permadeath: bool,
    chosen: tuple[str, ...],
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
    max_commands: int | None,
    as_json: bool,
) -> None:
    """Play a run. Every command is saved as you go."""
    full_screen = at_a_terminal() and not (plain or bot or as_json)
    if full_screen and _options_given() <= {"ascii_only"}:
        _show_title(ascii_only)
        return
    if daily and seed is not None:
        raise click.UsageError("choose either --seed or --daily")
    seed = saves.daily_seed() if daily else seed
    if resume is None:
        if adopt:
            raise click.UsageError("--adopt goes with --continue")
        content = content_with(mods)
        only_in_the_base_game(content, permadeath=permadeath, max_events=max_events, quick=quick)
        if bot:
            bot_id(content, content.rules.part(Lab).bots, bot)  # before there is a file
        remember_places(content.mods)
        picks = _picks(content, hero, job)
        start = Start(saves.new_seed() if seed is None else seed, permadeath)
        start.settings = settings_from(content, chosen)
        begin = Journal.begin if bot else begin_own_run
        with prints.heard(content, echo=dev):
            journal = begin(record or saves.new_save(), content, start, force)
    else:
        if seed is not None or permadeath:
            raise click.UsageError("a run keeps its seed and rules; --continue takes neither")
        if chosen:
            raise click.UsageError("a run keeps its settings; --continue takes no --set")
        journal = _resume(resume, mods, record, force)
    for notice in journal.notices:
        note(notice)
    game = journal.game
    watch = (lambda: load(todays_mods(game.content.mods, mods))) if dev else None

    with Sitting(game, journal, watch, quiet=as_json, by_hand=not bot) as sitting:
        screen = PlainScreen(sitting)
        remembered = saves.remember(journal.path)
        if resume is not None:
            only_in_the_base_game(game.content, max_events=max_events, quick=quick)
            picks = _picks(game.content, hero, job)
            if picks and game.prompt != "creation":
                note("this run has its hero and job, so those options do nothing")
            _update(screen, game, mods, adopt or dev)
        if bot and max_events is None and game.content.game == BASE:
            max_events = game.events + BOT_EVENTS
        elif bot and max_commands is None and game.content.game != BASE:
            max_commands = journal.commands + MAX_COMMANDS
        goes_on = partial(_goes_on, sitting, journal, max_events, max_commands)
        picked = partial(_picked, game, picks, quick)
        if bot:
            bots = game.rules.part(Lab).bots
            player = make_bot(bots, bot_id(game.content, bots, bot), game.scene().seed)
            own_runs.discard(journal.path)
            _let_play(sitting, player, picked, goes_on)
        elif full_screen:
            journal.durable = True
            notes = [{"kind": "say", "text": f"Note: {notice}."} for notice in journal.notices]
            _show_game(sitting, journal.recap + screen.told + notes, picked, goes_on, ascii_only)
        else:
            journal.durable = True
            _ask_plainly(sitting, screen, journal.recap, picked, goes_on)
        conclude = _conclude if game.content.game == BASE else _conclude_own_game
        conclude(screen, journal, as_json, remembered)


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
    picked: Callable[[], Command | None],
    goes_on: Callable[[], bool],
    ascii_only: bool,
) -> None:
    from shardfall.ui.full.app import show
    from shardfall.ui.full.playing import GamePage

    def autopilot() -> list[Entry] | None:
        command = picked()
        return sitting.apply(command) if command else None

    page = GamePage(sitting, recap, autopilot, goes_on)
    show(page, ascii_only)
    if page.failure:
        raise page.failure


def _ask_plainly(
    sitting: Sitting,
    screen: PlainScreen,
    recap: list[Entry],
    picked: Callable[[], Command | None],
    goes_on: Callable[[], bool],
) -> None:
    scene = sitting.game.scene()
    name = "Shardfall" if sitting.game.content.game == BASE else one_line(scene.name)
    screen.say([f"{name}. Seed {scene.seed}. Type ? for help, and q to save and quit."])
    screen.tell(recap)
    with suppress(Quit):
        while goes_on():
            if (command := picked()) is None:
                screen.take_turn()
            else:
                screen.tell(sitting.apply(command))


def _picks(content: Content, hero: str | None, job: str | None) -> dict[str, str]:
    only_in_the_base_game(content, hero=hero, job=job)
    given = (("hero", "class", hero), ("job", "job", job))
    return {
        step: option_id(content.definitions, kind, typed, f"--{step}")
        for step, kind, typed in given
        if typed is not None
    }


def _picked(game: Game, picks: dict[str, str], quick: bool) -> Command | None:
    given = glances.picked(game, picks) if picks else None
    return given or (glances.quick_pick(game) if quick else None)


def _game_of(mods: tuple[str, ...]) -> str:
    """Empty if no mod says which is meant."""
    if not mods:
        return ""
    game = game_among(with_dependencies(list(map(find_mod, mods))))
    return game.id if game else BASE


def _resume(resume: str, mods: tuple[str, ...], record: Path | None, force: bool) -> Journal:
    path = saves.latest_unfinished(_game_of(mods)) if resume == _LATEST else Path(resume)
    if record and not (record.exists() and path.exists() and record.samefile(path)):
        run = read_run(path)
        return Journal.fork(run, run.check_number(None), record, force)
    return Journal.resume(path)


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
        for mod in game.content.mods:
            if mod.id != BASE and any(mod is other for other in today):
                note(f"'{mod.id}' was not found, so it stays as it is; add --mod PATH")
    if {m.id: m.files for m in today} == {m.id: m.files for m in game.content.mods}:
        return
    if not adopt:
        note("this run goes on with its own content; --adopt switches to today's")
        return
    try:
        screen.tell(game.adopt(load(today)))
    except Refused as refused:
        raise ModError(f"cannot adopt today's content: {refused}") from None


def _goes_on(
    sitting: Sitting, journal: Journal, max_events: int | None, max_commands: int | None
) -> bool:
    game = sitting.game
    if game.over or sitting.interrupted:
        return False
    if max_commands is not None and journal.commands >= max_commands:
        return False
    return max_events is None or not game.at_a_stop or game.events < max_events


def _let_play(
    sitting: Sitting, bot: Bot, picked: Callable[[], Command | None], goes_on: Callable[[], bool]
) -> None:
    game = sitting.game
    while goes_on():
        if game.prompt == "choice" and not game.legal():
            where = f"{sitting.journal.path}: " if sitting.journal else ""
            raise ShardfallError(f"{where}the bot finds no way on: every answer is refused")
        try:
            game.apply(picked() or bot.choose(game))
        except ScriptError as error:
            complaint = sitting.report(error)
            if not sitting.on_old_code(error):
                raise ShardfallError(complaint) from None
            say(f"error: {complaint}\nThe bot abandons the event.", err=True)
            game.apply(("grant", "abandon"))


def _conclude(screen: PlainScreen, journal: Journal, as_json: bool, remembered: bool) -> None:
    game, scene = journal.game, journal.game.scene()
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
        screen.say(["", *panels.summary(game.definitions, scene, run)])
        _say_where(journal, remembered)


def _conclude_own_game(
    screen: PlainScreen, journal: Journal, as_json: bool, remembered: bool
) -> None:
    game, scene = journal.game, journal.game.scene()
    if as_json:
        ending = {"outcome": scene.outcome or STOPPED, "numbers": scene.numbers}
        facts = {"commands": journal.commands, "hash": game.hash, "seed": scene.seed}
        print_json({**ending, **facts, "file": str(journal.path)})
        return
    say()
    if game.over:
        screen.show_panels()
    screen.say(map(one_line, blank_face.summary(scene)))
    _say_where(journal, remembered)


def _say_where(journal: Journal, remembered: bool) -> None:
    say(f"Saved in {journal.path}")
    if not journal.game.over:
        which = "" if remembered else f" {quoted(journal.path)}"
        say(f"Go on with: shardfall play --continue{which}")
