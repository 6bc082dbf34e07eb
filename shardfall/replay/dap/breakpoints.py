"""Breakpoints, and the statements that they stand at in each version of a script."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Any

from shardfall.lua.sandbox import Sandbox
from shardfall.mods.content import Content
from shardfall.mods.games import pick_rules
from shardfall.mods.manifest import script_text


@dataclass
class Breakpoint:
    id: int
    script: str
    text: str  # of that script, as the user has it
    line: int  # in that text
    condition: str = ""
    message: str = ""  # of a log point
    counts_hits: bool = False

    @property
    def fault(self) -> str | None:
        if self.counts_hits:
            return "A replay goes both ways, so it counts no hits; use a condition."
        complaint = self.condition and complaint_about(self.condition)
        return f"The condition is not a Lua expression: {complaint}" if complaint else None

    def place_in(self, text: str) -> tuple[int, int] | None:
        """Its line in a version of its script, and that of its statement there."""
        line = _same_lines(self.text, text).get(self.line)
        statement = line and statement_at(text, line)
        return (line, statement) if line and statement else None

    def verdict(self, versions: list[str]) -> dict[str, Any]:
        """The protocol's `Breakpoint`, given the run file's versions of its script."""
        found: dict[str, Any] = {"id": self.id, "verified": False, "line": self.line}
        places = list(filter(None, map(self.place_in, versions)))
        if self.fault:
            found["message"] = self.fault
        elif places:
            found |= {"verified": True, "line": self.line + places[0][1] - places[0][0]}
            if self.text not in versions:
                found["message"] = f"The run file's copy differs; there it is line {places[0][1]}."
        elif not versions:
            found["message"] = f"The run file has no script {self.script}."
        elif any(self.line in _same_lines(self.text, text) for text in versions):
            found["message"] = "This line is in no function, so it runs only while the mod loads."
        elif self.text in versions:
            found["message"] = "The script has no such line."
        else:
            found["message"] = "The run file's copy differs, and does not have this line."
        return found


# By script and line.
Placed = dict[str, dict[int, list[Breakpoint]]]


def placed(breakpoints: Iterable[Breakpoint], content: Content) -> Placed:
    found: Placed = {}
    for each in breakpoints:
        text = script_text(content.mods, each.script)
        if text and not each.fault and (place := each.place_in(text)):
            found.setdefault(each.script, {}).setdefault(place[1], []).append(each)
    return found


def statement_at(text: str, line: int, before: bool = False) -> int | None:
    """The line of the nearest statement in the same function: from this line on if there is one,
    or with `before` up to it."""
    around = [each for each in _statements(text) if each[1] <= line <= each[2]]
    if any(each[0] == line for each in around):
        return line
    innermost = max((each[1] for each in around), default=0)
    lines = [each[0] for each in around if each[1] == innermost]
    earlier, later = [n for n in lines if n < line], [n for n in lines if n > line]
    nearest = earlier[-1:] + later[:1] if before else later[:1] + earlier[-1:]
    return nearest[0] if nearest else None


def complaint_about(expression: str) -> str | None:
    complaint: str | None = _lua().direct("marks", "complaint", expression)
    return complaint


@cache
def _lua() -> Sandbox:
    return Sandbox(pick_rules(True), "marks")


@lru_cache(maxsize=64)
def _statements(text: str) -> list[tuple[int, int, int]]:
    """The line of each, and the first and last of its function."""
    places = _lua().direct("marks", "places", text).values()
    return [(each["line"], each["body"]["first"], each["body"]["last"]) for each in places]


@lru_cache(maxsize=64)
def _same_lines(text: str, other: str) -> dict[int, int]:
    """Where each line of the first is in the second, if it is there."""
    old, new = ([line.strip() for line in each.split("\n")[:-1]] for each in (text, other))
    if old == new:
        return {number: number for number in range(1, len(old) + 1)}
    blocks = SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_matching_blocks()
    return {a + n: b + n for a, b, size in blocks for n in range(1, size + 1)}
