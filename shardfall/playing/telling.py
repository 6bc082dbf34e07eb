"""Logs and previews for a reader."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from ecs.dice import Steer
from ecs.log import Entry
from ecs.rules import Part
from shardfall.errors import ScriptError

Retry = Callable[[Steer], list[Entry]]  # the same trial with other rolls


class Preview(NamedTuple):
    effects: Sequence[Entry] = ()  # log entries, each with its `odds` in percent
    refusal: str | None = None
    hidden: bool = False  # the player may not know what it would do
    error: ScriptError | None = None


class Teller(Part):
    """A log may come from anybody's file, so an entry may lack any field but `kind`."""

    prizes: Container[str] = ()  # the kinds of entry that are good news
    styles: ClassVar[Mapping[str, str]] = {}  # by kind of entry, for the full screen

    def story(self, log: Iterable[Entry], details: bool = False) -> Iterator[str]:
        """The log without its bookkeeping; with `details`, all of it."""
        for entry in log:
            if details or entry["kind"] != "roll":
                place = f"  [{entry['at']}]" if details and entry.get("at") else ""
                yield str(entry.get("text", entry["kind"])) + place

    def without_secrets(self, log: list[Entry], prompt: str) -> list[Entry]:
        """What the player may know of the log of a command at this prompt."""
        return log

    def effects(self, log: list[Entry], retry: Retry | None) -> list[Entry]:
        """Gives each effect of a trial the odds of the rolls that it waited on."""
        effects, odds = [], 100
        for entry in log:
            if entry["kind"] != "roll":
                effects.append(entry | {"odds": odds})
            elif "chance" in entry:
                odds = odds * odds_of(entry) // 100
        return effects

    def forecast(self, content: Any, scene: Any, preview: Preview, subject: str) -> str:
        """A preview in a line. Effects on the entity `subject` go without its name."""
        if preview.error:
            return "its script fails"
        said = (effect for effect in preview.effects if effect["kind"] == "say")
        return " ".join(e["text"] + (f" ({e['odds']}%)" if e["odds"] < 100 else "") for e in said)


def odds_of(roll: Entry) -> int:
    """Of a yes or no going as it did."""
    chance: int = roll["chance"]
    return chance if roll["result"] else 100 - chance
