"""Bots for any game."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from ecs.components import Dice
from ecs.dice import Roller, seed_stream
from shardfall.declared.asking import ask
from shardfall.declared.commands import words_in
from shardfall.errors import InputError, ShardfallError, unknown
from shardfall.game import Command, Game
from shardfall.mods.content import Content
from shardfall.support.names import find_typed
from shardfall.support.schema import Invalid, Scope, expected

_MASK = (1 << 64) - 1


class Bot(Protocol):
    def choose(self, game: Game) -> Command: ...


class Luck:
    """A bot's own dice. They start afresh at each stop, so that a bot's game goes the same way
    whether or not it was stopped there and continued."""

    def __init__(self, seed: str) -> None:
        self._seed, self._events = seed, -1
        self._state = seed_stream("bot", seed)

    def follow(self, game: Game) -> bool:
        """Call before each choice. True at a new stop."""
        if not game.at_a_stop or game.events == self._events:
            return False
        self._events = game.events
        self._state = seed_stream("bot", self._seed, self._events)
        return True

    def below(self, size: int) -> int:
        """A linear congruential generator: quick to seed and to draw from, and good enough."""
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return self._state * size >> 64


class RandomBot:
    """Picks any legal command, with dice of its own. A last resort it leaves to the last."""

    def __init__(self, seed: str) -> None:
        self.luck = Luck(seed)

    def choose(self, game: Game) -> Command:
        self.luck.follow(game)
        question, candidates = game.question, game.candidates()
        assert question
        resorts = [each for each in candidates if question.commands[each[0]].last_resort]
        # Drawing until one is legal is as uniform as listing the legal ones, and cheaper.
        left = [command for command in candidates if command not in resorts]
        while left:
            command = left.pop(self.luck.below(len(left)))
            if game.refusal(command) is None:
                return command
        if not resorts:
            raise ShardfallError(f"the bot finds no way on: all is refused at '{game.prompt}'")
        return resorts[0]


class ScriptedBot:
    """A mod's `bot`."""

    def __init__(self, key: str, seed: str) -> None:
        self._key, self._luck = key, Luck(seed)

    def choose(self, game: Game) -> Command:
        self._luck.follow(game)
        dice = Roller(Dice(str(self._luck.below(1 << 64))), lambda entry: None)
        dice.private = True
        if not (legal := game.legal()):
            raise ShardfallError(f"the bot finds no way on: all is refused at '{game.prompt}'")
        return game.consult(self._ask, legal, dice)

    def _ask(self, engine: Any, legal: list[Command], dice: Roller) -> Command:
        prompt = engine.rules.schedule.prompt_at(engine.cursor)

        def chosen(value: Any, scope: Scope) -> Command:
            if value is None:
                raise expected("one of the legal commands", value)
            words = tuple(value.split()) if type(value) is str else words_in(value, scope)
            command: Command = prompt.in_full(words)
            if command not in legal:
                raise Invalid(unknown("legal command", " ".join(command), map(" ".join, legal)))
            return command

        games_dice, engine.dice = engine.dice, dice
        try:
            definition = engine.content.by_kind["bot"][self._key]
            choice: Command = ask(engine, definition, "choose", chosen, list(map(list, legal)))
        finally:
            engine.dice = games_dice
        return choice


Bots = Mapping[str, Callable[[str], Bot]]  # each is made from a seed


def bot_id(content: Content, built_in: Bots, typed: str) -> str:
    """What `--bot` means. Raises InputError."""
    known = [*built_in, *content.definitions.by_kind["bot"]]
    if found := find_typed(known, typed):
        return found
    raise InputError(f"--bot: {unknown('bot', typed, known)}")


def make_bot(built_in: Bots, key: str, seed: str) -> Bot:
    return built_in[key](seed) if key in built_in else ScriptedBot(key, seed)
