"""Follows docs/debugging.md, from the player's report to the regression test."""

import re
from pathlib import Path

from kit.cli import shardfall
from kit.files import ROOT
from kit.mods import write_mod
from kit.runfiles import verified

BLOCKS = re.findall(
    r"```(\w+)\n(.*?)```", (ROOT / "docs/debugging.md").read_text("utf-8"), re.DOTALL
)
TYPED = re.compile(r"^\(\d+/\d+\) (.*)", re.MULTILINE)


def without_particulars(text):
    """Which action the bot took, counts and hashes follow the base game's balance."""
    text = re.sub(r"^#\d+ .*?(?=  \(|$)|(?<=command )\d+ \(.*?\)", "ACTION", text, flags=re.M)
    return re.sub(r"(?<!lua:)\b(\d+ commands?|\d+|[0-9a-f]{32})\b(?! passed| failed)", "N", text)


def follow(console):
    for session in console.split("$ shardfall ")[1:]:
        command, _, shown = session.partition("\n")
        fails = shown.startswith(("error: ", "FAIL")) or "diverged" in shown
        said = shardfall(*command.split(), stdin="\n".join(TYPED.findall(shown)), status=int(fails))
        for line in TYPED.sub("", shown).split("\n"):
            expected = without_particulars(line.removesuffix("...").split(": tile ")[0])
            assert expected in without_particulars(said.out + said.err)


def test_the_guides_story():
    script = Path("ticks/scripts/ticks.lua")
    script.parent.mkdir(parents=True)
    write_mod(Path("ticks"))
    for language, text in BLOCKS:
        if language == "console":
            follow(text)
        elif language == "diff":
            old, new = (line[1:] for line in text.splitlines())
            script.write_text(
                script.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
            )
        elif language == "lua" and not script.exists():
            script.write_text(text, encoding="utf-8")
        elif language == "lua":
            written = Path("ticks/tests/last_tick.lua").read_text(encoding="utf-8")
            assert written.split("\n")[0] == text.split("\n")[0]
            assert written.count('"ticks:tick"') == 1
    assert verified("report.shard")["script_errors"] == 1
