"""Mods as people save and pack them."""

import re
import struct
import unicodedata
import zipfile
import zlib

import pytest
from kit.cli import shardfall
from kit.files import ENCODINGS, write, write_zip
from kit.frost import FROST, FROST_DUEL
from kit.mods import loaded, problems

from shardfall.errors import ModError
from shardfall.mods.files import MAX_FILE_BYTES, MAX_FILES, read_mod

CLUTTER = {
    "__MACOSX/scripts/._icicle.lua": b"\0\5\26\7\xff",
    "scripts/._icicle.lua": b"\0\5\26\7\xff",
    "scripts/icicle.lua~": "error('a backup')",
    ".DS_Store": b"\0\0\0\1Bud1",
    "content/Thumbs.db": b"\xd0\xcf",
    "README.md": "# Frost",
    "tests/main.lua": "-- Tests are no part of a run.",
}


def renamed(rename, files=FROST):
    return {rename(name): text for name, text in files.items()}


FOLDERS = {
    **{
        form: {name: encode(text) for name, text in FROST.items()}
        for form, encode in ENCODINGS.items()
    },
    "clutter": FROST | CLUTTER,
    "capitals": renamed(lambda name: name.capitalize().replace(".lua", ".LUA")),
    "wrapper": renamed("frost-main/{}".format),
}
ZIPS = {
    "plain": FROST,
    "wrapper and clutter": renamed("frost-main/{}".format, FROST | CLUTTER) | CLUTTER,
    "backslashes": renamed(lambda name: f"frost/{name}".replace("/", "\\")),
    "dot": renamed("./{}".format),
    "repository": FROST | {f".git/{'a/' * 12}{n}": "" for n in range(MAX_FILES + 1)},
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The content hash of the plain mod, and a battle recorded with it."""
    folder = write(tmp_path_factory.mktemp("original"), {"duel.toml": FROST_DUEL})
    frost, record = write(folder / "frost", FROST), folder / "duel.shard"
    result = shardfall(
        "battle", folder / "duel.toml", "--mod", frost, "--record", record, "--json"
    ).json
    assert result["units"]["yeti"]["hp"] == 500 - 180
    return loaded(read_mod(frost)).hash, record


@pytest.mark.parametrize("form", [*FOLDERS, *(f"zip: {form}" for form in ZIPS)])
def test_every_form_has_one_hash_and_verifies_one_replay(form, original, tmp_path):
    path = tmp_path / "m\u00e5ns mods \u6c37"
    if form in FOLDERS:
        write(path, FOLDERS[form])
    else:
        write_zip(path, ZIPS[form.removeprefix("zip: ")])
    digest, record = original
    assert loaded(read_mod(path)).hash == digest
    assert shardfall("replay", "verify", record, "--mod", path, "--json").json["ok"]


def test_an_edit_changes_the_hash(original, tmp_path):
    edited = {name: text.replace("1.8", "1.9") for name, text in FROST.items()}
    assert loaded(read_mod(write(tmp_path, edited))).hash != original[0]


def test_accents_in_a_files_name_are_read_alike_however_they_are_stored(tmp_path):
    name = "scripts/gel\u00e9e royale.lua"
    split = write(tmp_path / "mac", FROST | {unicodedata.normalize("NFD", name): ""})
    unflagged = write_zip(tmp_path / "old.zip", FROST | {name.replace("\u00e9", "??"): ""})
    unflagged.write_bytes(unflagged.read_bytes().replace(b"gel??e", "gel\u00e9e".encode()))
    assert name in read_mod(split).files
    assert name in read_mod(unflagged).files


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"scripts/a.lua": "\n-- \u00e9".encode("cp1252")}, "a.lua:2: this is not UTF-8"),
        ({"content/a.toml": "# a".encode("utf-16-le")}, "a.toml:1: this is not UTF-8"),
        ({"scripts/main.lua.txt": ""}, "rename it to 'main.lua'"),
        ({"mod.toml.txt": ""}, "rename it to 'mod.toml'"),
        ({"main.lua": ""}, "move it into the mod's 'scripts' folder"),
        ({"script/main.lua": ""}, "move it into the mod's 'scripts' folder"),
        ({"scripts/yeti.toml": ""}, "move it into the mod's 'content' folder"),
        ({"Scripts/icicle.lua": ""}, "has this file twice"),
        ({"mod.toml": 'id = "a"\nversion = 1.10'}, "mod.toml:2: version: put it in quotes"),
        ({"mod.toml": 'id = "a"\nversion = \u201c1\u201d'}, "curly quote"),
        ({"../out.lua": ""}, "leaves the mod's folder"),
        ({"scripts\\..\\..\\out.lua": ""}, "leaves the mod's folder"),
        ({"/out.lua": ""}, "leaves the mod's folder"),
        ({"C:/out.lua": ""}, "leaves the mod's folder"),
        ({"scripts/\x1b[2J.lua": ""}, "cannot be shown"),
        ({f"scripts/{'a/' * 10}b.lua": ""}, "10 folders deep"),
        ({"scripts/a.lua": " " * (MAX_FILE_BYTES + 1)}, "a file may be 1 MB"),
        ({f"scripts/{n}.lua": " " * MAX_FILE_BYTES for n in range(8)}, "a mod 8 MB"),
        ({f"scripts/{n}.lua": "" for n in range(MAX_FILES)}, "2000 files at most"),
    ],
)
def test_what_cannot_be_loaded_is_named(files, message, tmp_path):
    with pytest.raises(ModError, match=re.escape(message)):
        read_mod(write_zip(tmp_path / "frost.zip", FROST | files))


def test_what_is_no_mod_is_named(tmp_path):
    cut = write_zip(tmp_path / "cut.zip", FROST)
    cut.write_bytes(cut.read_bytes()[:100])
    for path, message in {
        cut: "a zip that can be read",
        write_zip(tmp_path / "bz.zip", FROST, zipfile.ZIP_BZIP2): "Deflate",
        write(tmp_path / "bare", {"scripts/a.lua": ""}): "there is no mod.toml",
        write(tmp_path / "two", {"a/mod.toml": "", "b/mod.toml": ""}): "several mods",
    }.items():
        with pytest.raises(ModError, match=message):
            read_mod(path)


def test_a_link_cannot_bring_in_an_outside_file(tmp_path):
    write(tmp_path, {"diary.txt": "private"})
    frost = write(tmp_path / "frost", FROST)
    try:
        (frost / "scripts" / "diary.lua").symlink_to(tmp_path / "diary.txt")
    except OSError:
        pytest.skip("this account cannot make links")
    with pytest.raises(ModError, match="links"):
        read_mod(frost)


def test_what_a_paste_leaves_behind_is_named_with_its_line(tmp_path):
    files = {
        "content/a.toml": "\n[rule.a]\nname\u00a0= 'A'",
        "scripts/a.lua": "\nlocal name = \u201cA\u201d",
        "scripts/b.lua": "local\u00a0name",
        "scripts/c.lua": "```lua\nlocal name\n```",
        "scripts/d.lua": "\x1b[35mlocal\x1b[0m name",
    }
    found = problems(read_mod(write(tmp_path, FROST | files)))
    assert [re.match(r"(\S+): .*this line has ([^;]+)", line).groups() for line in found] == [
        ("frost/content/a.toml:3", "a no-break space"),
        ("frost/scripts/a.lua:2", "a curly quote"),
        ("frost/scripts/b.lua:1", "a no-break space"),
        ("frost/scripts/c.lua:1", "a Markdown fence"),
        ("frost/scripts/d.lua:1", "a terminal's colour code"),
    ]


def test_escapes_and_markup_are_shown_as_text(tmp_path):
    nasty = r"[bold]\u001b[2J"
    files = {name: re.sub("Y\u00e9ti|Gel\u00e9e", lambda _: nasty, t) for name, t in FROST.items()}
    files["mod.toml"] += f'description = "{nasty}"'
    files["scripts/icicle.lua"] = FROST["scripts/icicle.lua"].replace('"Icicle"', r'"[bold]\27[2J"')
    shardfall("mod", "install", write(tmp_path / "frost", files))
    write(tmp_path, {"duel.toml": FROST_DUEL})
    for words in (
        ("show", "monsters"),
        ("show", "skill", "icicle"),
        ("battle", tmp_path / "duel.toml"),
    ):
        assert r"[bold]\x1b[2J" in shardfall(*words, "--mod", "frost").out
    assert r"[bold]\x1b[2J" in shardfall("mod", "list").out


@pytest.mark.parametrize(("field_is_for", "name"), [(b"scripts/n_v_.lua", "névé"), (b"", "n_v_")])
def test_a_unicode_path_field_names_an_entry_unless_it_is_stale(tmp_path, field_is_for, name):
    """PKWARE's APPNOTE, 4.6.9."""
    field = struct.pack("<BI", 1, zlib.crc32(field_is_for)) + "scripts/névé.lua".encode()
    member = zipfile.ZipInfo("scripts/n_v_.lua")
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(write_zip(tmp_path / "frost.zip", FROST), "a") as archive:
        archive.writestr(member, "")
    assert set(read_mod(tmp_path / "frost.zip").files) == {*FROST, f"scripts/{name}.lua"}
