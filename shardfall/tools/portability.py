"""Names that work where a mod was written, and not on Windows or macOS."""

import re
import unicodedata
from collections.abc import Iterator

from shardfall.mods.manifest import MANIFEST, Mod
from shardfall.support.text import line_of


def is_reserved(name: str) -> bool:
    """Windows takes these for devices, in any case and with any extension."""
    device = r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9\xb9\xb2\xb3]) *(\.|$)"
    return bool(re.match(device, name))


def unportable(mod: Mod) -> Iterator[str]:
    if is_reserved(mod.id):
        at = f"{mod.id}/{MANIFEST}:{line_of(mod.files[MANIFEST], ['id'])}"
        yield f"{at}: Windows allows no folder or zip called '{mod.id}'; choose another id"
    files = [path.split("/") for path in mod.files | mod.extras]
    paths = {"/".join(parts[: depth + 1]) for parts in files for depth in range(len(parts))}
    spellings: dict[tuple[str, str], str] = {}
    for path in sorted(paths):
        folder, _, name = path.rpartition("/")
        if is_reserved(name) or re.search(r'[<>:"|?*]|[. ]$', name):
            yield f"{mod.id}/{path}: Windows does not allow the name '{name}'; rename it"
        twin = spellings.setdefault((folder, unicodedata.normalize("NFD", name).casefold()), name)
        if twin != name:
            yield f"{mod.id}/{path}: Windows and macOS take this for '{twin}' beside it; rename one"
