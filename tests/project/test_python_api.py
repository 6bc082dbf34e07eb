"""The supported Python API, as docs/architecture.md shows it."""

import re

from kit.files import ROOT

from shardfall.errors import ScriptError
from shardfall.game import Game, Refused, Start
from shardfall.mods.installed import load_content


def test_the_example_runs(capsys):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    exec(re.search(r"(?s)## From Python.*?```python\n(.*?)```", page)[1], {})
    assert re.fullmatch(r"\w+ [0-9a-f]{32}", capsys.readouterr().out.splitlines()[-1])


def test_the_released_names_work():
    assert issubclass(ScriptError, Exception) and issubclass(Refused, Exception)
    with Game(load_content(mods=[]), Start(seed="7")) as game:
        command, refusal = game.choices()[0]
        assert (command, refusal) == (game.legal()[0], None)
        assert game.preview(command).hidden and game.scene().prompt == game.prompt == "creation"
        assert [entry["kind"] for entry in game.apply(command)] == ["pick"]
        assert (game.over, game.events, len(game.hash)) == (False, 0, 32)
