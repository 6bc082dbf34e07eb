"""The breakpoints that an editor has set, and what it is told of them."""

import os
from itertools import count
from pathlib import Path
from typing import Any

from shardfall.errors import InputError
from shardfall.replay.dap import requests
from shardfall.replay.dap.breakpoints import Breakpoint
from shardfall.replay.dap.sources import Sources
from shardfall.replay.reader import RunFile

Verdict = dict[str, Any]  # the protocol's `Breakpoint`


class Book:
    def __init__(self, sources: Sources) -> None:
        self.run: RunFile | None = None  # until there is one, the disk's text stands for its own
        self.first_line = 1  # as the editor counts
        self._sources, self._ids = sources, count(1)
        self._by_source: dict[int | str | None, list[Breakpoint]] = {}

    def all(self) -> list[Breakpoint]:
        return [breakpoint for each in self._by_source.values() for breakpoint in each]

    def set(
        self, source: requests.Source, wanted: list[requests.SourceBreakpoint]
    ) -> list[Verdict]:
        """In place of those that this source has had."""
        key = source.source_reference or source.path
        self._by_source[key] = []
        try:
            script, text = self.read(source) if wanted else ("", "")
        except InputError as error:  # an editor sends those of all its Lua files
            return [
                {"verified": False, "line": each.line, "message": str(error)} for each in wanted
            ]
        for each in wanted:
            line, condition = each.line + 1 - self.first_line, (each.condition or "").strip()
            breakpoint = Breakpoint(next(self._ids), script, text, line, condition)
            breakpoint.message = each.log_message or ""
            breakpoint.counts_hits = bool(each.hit_condition)
            self._by_source[key].append(breakpoint)
        return self._verdicts(key)

    def doubtful(self) -> list[Verdict]:
        """Those that are not quite as they were set."""
        return [
            each for key in self._by_source for each in self._verdicts(key) if "message" in each
        ]

    def read(self, source: requests.Source) -> tuple[str, str]:
        """Its script, and that one's text."""
        if source.source_reference:
            return self._sources.served(source.source_reference)
        if not source.path:
            raise InputError("a source needs a path or a sourceReference")
        path = Path(source.path)
        if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises for some names)
            # It may be where a mod once was.
            for start in range(len(path.parts)):
                script = "/".join(path.parts[start:])
                if versions := self._versions(script):
                    return script, versions[0]
        return self._sources.on_disk(path)

    def _versions(self, script: str) -> list[str]:
        mod, _, name = script.partition("/")
        mods = (each for each in self.run.all_mods() if each.id == mod) if self.run else ()
        return list(dict.fromkeys(each.files[name] for each in mods if name in each.files))

    def _verdicts(self, key: int | str | None) -> list[Verdict]:
        breakpoints = self._by_source[key]
        if not breakpoints:
            return []
        text = breakpoints[0].text
        versions = self._versions(breakpoints[0].script) if self.run else [text]
        if versions and text not in versions:
            self._sources.tell_of_difference(Path(str(key)))
        verdicts = [each.verdict(versions) for each in breakpoints]
        return [each | {"line": each["line"] - 1 + self.first_line} for each in verdicts]
