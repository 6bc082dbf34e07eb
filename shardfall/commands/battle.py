"""`shardfall battle`."""

from contextlib import suppress
from pathlib import Path

import click

from shardfall.commands.shared import (
    ascii_option,
    at_a_terminal,
    content_with,
    force_option,
    json_option,
    mod_option,
    only_in_the_base_game,
    print_json,
    record_option,
    seed_option,
    set_option,
    settings_from,
)
from shardfall.game import Entry, Game
from shardfall.replay.journal import Journal
from shardfall.roguelike.duel import Director, report, start_of
from shardfall.roguelike.scenario import read_scenario
from shardfall.roguelike.screens import panels
from shardfall.ui import prints
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Quit, Sitting


@click.command()
@click.argument("path", metavar="SCENARIO", type=click.Path(path_type=Path))
@seed_option
@set_option
@mod_option
@record_option
@force_option
@click.option("--play", "by_hand", is_flag=True, help="Command the heroes yourself.")
@click.option("--plain", is_flag=True, help="With --play: numbered menus on stdin and stdout.")
@ascii_option
@click.option("--explain", is_flag=True, help="Show every roll, and the arithmetic of each hit.")
@json_option
def battle(
    path: Path,
    seed: str | None,
    chosen: tuple[str, ...],
    mods: tuple[str, ...],
    record: Path | None,
    force: bool,
    by_hand: bool,
    plain: bool,
    ascii_only: bool,
    explain: bool,
    as_json: bool,
) -> None:
    """Run one battle from a scenario file."""
    content = content_with(mods)
    only_in_the_base_game(content, SCENARIO=path)
    scenario = read_scenario(path, content)
    start = start_of(scenario, seed)
    start.settings = start.settings | settings_from(content, chosen)
    with prints.heard(content, echo=True):
        journal = Journal.begin(record, content, start, force) if record else None
        game = journal.game if journal else Game(content, start)
    director = Director(game, scenario, start.seed)
    yours = {spec.id for spec in scenario.setup.heroes} if by_hand else set()

    with Sitting(game, journal, quiet=as_json, echo=True) as sitting:
        screen = PlainScreen(sitting, details=explain, muted=as_json and not by_hand)
        if by_hand and at_a_terminal() and not (plain or as_json):
            _show_battle(sitting, director, yours, explain, ascii_only)
        else:
            screen.tell(game.opening)
            with suppress(Quit):
                while not game.over and not sitting.interrupted:
                    if game.actor in yours:
                        screen.take_turn()
                    else:
                        screen.tell(director.step())
        if as_json:
            print_json(report(game, screen.told))
            return
        scene = game.scene()
        scene.actor, scene.queue = "", []
        screen.say(["", *panels.battle(game.definitions, scene)])
        screen.say([f"Outcome: {scene.outcome or 'stopped'}, in round {scene.round}."])


def _show_battle(
    sitting: Sitting, director: Director, yours: set[str], explain: bool, ascii_only: bool
) -> None:
    from shardfall.ui.full.app import show
    from shardfall.ui.full.playing import GamePage

    def autopilot() -> list[Entry] | None:
        return None if sitting.game.actor in yours else director.step()

    page = GamePage(sitting, sitting.game.opening, autopilot, details=explain)
    show(page, ascii_only)
    if page.failure:
        raise page.failure
