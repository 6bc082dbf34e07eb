"""The repository's folders, and files on disk."""

import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
EXAMPLE_MODS = sorted(manifest.parent for manifest in EXAMPLES.glob("*/mod.toml"))
EXAMPLE_RULES = sorted(manifest.parent for manifest in EXAMPLES.glob("rules/*/mod.toml"))
EXAMPLE_GAMES = sorted(manifest.parent for manifest in EXAMPLES.glob("games/*/mod.toml"))


# Ways in which editors save one text.
ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}


def write(folder, files):
    """`files` has text or bytes by path. Returns the folder."""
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


def everything():
    """What the current folder holds, by path: a file's bytes, or False for anything else."""
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def replaced(text, pairs, count=-1):
    """The text with each pair's old part, which must be there, replaced by its new one."""
    for old, new in pairs:
        assert old in text, old
        text = text.replace(old, new, count)
    return text
