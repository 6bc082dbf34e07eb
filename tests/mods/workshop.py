"""Mods on disk and in memory, and the command line."""

import json
import zipfile

import pytest
from click.testing import CliRunner
from harness import make_mod

from shardfall.commands import main
from shardfall.errors import ModError
from shardfall.mods.content import load
from shardfall.mods.files import base_mod

FROST = {
    "mod.toml": 'id = "frost"\nversion = "1.0.0"\nname = "Gel\u00e9e"\n',
    "content/yeti.toml": (
        '[monster.yeti]\nname = "Y\u00e9ti"\n'
        "stats = { max_hp = 500, atk = 5, def = 0, speed = 9 }\n"
    ),
    "scripts/icicle.lua": """skill "icicle" {
  name = "Icicle", mana = 10, target = "enemy", power = 1.8,
  use = function(ctx)
    ctx:say [[Cold,
and sharp.]]
    ctx:attack(ctx.target)
  end,
}
""",
}

FROST_DUEL = """rounds = 1
rolls = { hit = true, crit = false }

[[heroes]]
id = "ada"
class = "warrior"
stats = { atk = 100, max_mana = 50, speed = 10 }
skills = ["frost:icicle"]
actions = ["icicle yeti"]

[[monsters]]
id = "yeti"
monster = "frost:yeti"
bot = "wait"
"""

# Ways in which editors save one text.
ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}


def write(folder, files):
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo()
            member.filename = name  # the constructor would tidy it
            archive.writestr(member, data, method)
    return path


def write_mod(folder, lua="", toml="", manifest="", **files):
    """A mod whose id is its folder's name."""
    return write(folder, make_mod(lua, toml, folder.name, manifest, **files).files)


def mod(mod_id, lua="", toml="", manifest="", **files):
    return make_mod(lua, toml, mod_id, manifest, **files)


def loaded(*mods):
    return load([base_mod(), *mods])


def problems(*mods):
    with pytest.raises(ModError) as caught:
        loaded(*mods)
    return list(caught.value.problems)


def cli(*words, status=0, typed=""):
    result = CliRunner().invoke(main, list(map(str, words)), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "internal error" not in result.output
    return result


def cli_json(*words, **keys):
    """Fails unless stdout is one JSON document and nothing else."""
    return json.loads(cli(*words, "--json", **keys).stdout)
