"""Starting a run, playing it, and looking at it."""

from kit.mods import content
from shardfall.game import Game, Refused, Start


def create_hero(game, **picks):
    """Finishes creation with `picks`, such as `talent="search"`, or else each first option."""
    while game.prompt == "creation":
        step, first = game.legal()[0]
        game.apply((step, picks.get(step, first)))


def new_run(lua="", toml="", seed="1", permadeath=False, loaded=None, api=1, **picks):
    """A `Game` on the map, with the content `loaded` or else that of `lua` and `toml`."""
    game = Game(loaded or content(lua, toml, api), Start(seed, permadeath))
    create_hero(game, **picks)
    return game


def do(game, *commands):
    """Applies commands written as text, such as "grant gold 100". Returns their logs as one."""
    return [entry for command in commands for entry in game.apply(command.split())]


def refused(game, command):
    """Whether the command is refused, and at no cost."""
    before = game.peek()
    try:
        game.apply(command.split())
    except Refused:
        return game.peek() == before
    return False


def meet(game, name, *commands):
    """Opens an event of the test mod, and goes on with the commands."""
    return do(game, f"grant event test:{name}", *commands)


def recruit(game, name):
    """Returns the companion's id."""
    do(game, f"grant companion test:{name}")
    return game.scene().heroes[-1].id


def leader(game):
    return game.scene().heroes[0]


def progress(game):
    return game.scene().run


def statuses(unit):
    return {status.id for status in unit.statuses}
