"""`shardfall profile`."""

import json

import click

from shardfall.commands.shared import content_with, json_option, mod_option, note, print_json, say
from shardfall.errors import InputError, unknown
from shardfall.lua import saved
from shardfall.playing import profiles
from shardfall.ui import keeper

_mod_argument = click.argument("mod", required=False)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def profile(ctx: click.Context, as_json: bool) -> None:
    """Show or reset what mods keep between your runs."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(show, as_json=as_json)
    else:
        ctx.default_map = {ctx.invoked_subcommand: {"as_json": as_json}}


@profile.command()
@_mod_argument
@json_option
def show(mod: str | None, as_json: bool) -> None:
    """Print the profile, or one mod's part of it."""
    tables = {key: saved.load(text) for key, text in _part(mod).items()}
    if as_json:
        print_json({"file": str(profiles.path()), "mods": tables})
        return
    for key, table in tables.items():
        say(f"{key}:")
        for name, value in table.items() if type(table) is dict else enumerate(table, 1):
            say(f"  {_as_text(name)} = {json.dumps(value, ensure_ascii=False)}")
    say(f"Kept in {profiles.path()}" if tables else "The profile is empty.")


@profile.command()
@mod_option
@json_option
def records(mods: tuple[str, ...], as_json: bool) -> None:
    """Print your best runs and the bestiary, or a mod's records."""
    lines = keeper.records(content_with(mods), note)
    if as_json:
        print_json({"lines": lines})
    else:
        say("\n".join(lines))


@profile.command()
@_mod_argument
@json_option
def reset(mod: str | None, as_json: bool) -> None:
    """Empty the profile, or one mod's part of it. A copy of the old one is kept."""
    mods = list(_part(mod))
    copy = profiles.reset(mod, note)
    if as_json:
        print_json({"reset": mods, "copy": copy})
    else:
        say(f"Reset {', '.join(mods)}. The old profile is {copy}" if copy else "Nothing to reset.")


def _part(mod: str | None) -> profiles.Profile:
    stored = profiles.read(note)
    if mod is not None and mod not in stored:
        raise InputError(f"the profile has nothing of it: {unknown('mod', mod, stored)}")
    return {key: text for key, text in stored.items() if text and mod in (None, key)}


def _as_text(key: str | int) -> str:
    return key if type(key) is str and key.isidentifier() else json.dumps(key, ensure_ascii=False)
