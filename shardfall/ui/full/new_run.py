"""The title page's menus for a new run: its mods, its seed and its settings."""

from contextlib import suppress
from functools import partial

from shardfall.declared import settings
from shardfall.declared.kinds import SettingDef
from shardfall.errors import InputError, ModError
from shardfall.game import Start
from shardfall.mods.content import Content, load
from shardfall.mods.files import read_mod
from shardfall.mods.installed import find_installed, home, installed_paths, with_dependencies
from shardfall.mods.manifest import Manifest
from shardfall.replay import saves
from shardfall.support.names import BASE
from shardfall.support.schema import Invalid
from shardfall.support.text import one_line
from shardfall.ui.full.settings import Settings
from shardfall.ui.keeper import locks, profile_for
from shardfall.ui.menus import Entry, Menu

_MOST_LISTED = 20  # values of a setting; one with more is typed


class NewRun:
    def __init__(self, preferences: Settings) -> None:
        self.seed, self.permadeath = "", False
        self.notices: list[str] = []  # for the start of the run
        self._preferences = preferences
        self._chosen: dict[str, settings.Value] = {}

    def content(self) -> tuple[Content, list[str]]:
        """With what the player should know of it. Raises ModError."""
        found = {key: find_installed(key) for key in self._preferences.mods}
        content = load(with_dependencies([mod for mod in found.values() if mod]))
        notes = [f"the mod '{key}' is on, but is not installed" for key in found if not found[key]]
        warnings = [*content.notices, *content.registry.conflicts()]
        return content, notes + [f"warning: {warning}" for warning in warnings]

    def start(self, content: Content) -> Start:
        permadeath = self.permadeath and content.game == BASE
        return Start(self.seed or saves.new_seed(), permadeath, settings=self._values(content))

    def choose(self, key: str, typed: str) -> None:
        """Raises InputError."""
        content, _ = self.content()
        setting = settings.declared(content.definitions)[key]
        try:
            value = settings.value_of(setting, typed)
        except Invalid as invalid:
            raise InputError(f"{_name(setting)}: {invalid}") from None
        (reason,) = self._locks(content, key, [value])
        if reason:
            raise InputError(f"{_name(setting)}: {reason}")
        self._chosen[key] = value

    def _locks(self, content: Content, key: str, values: list[settings.Value]) -> list[str]:
        return locks(content, profile_for(content, self.notices.append), key, values)

    def _values(self, content: Content) -> dict[str, settings.Value]:
        """A choice lapses when its mod goes, or when another mod narrows its range."""
        values = settings.defaults(content.definitions) | settings.suggestions(content.definitions)
        for key, value in self._chosen.items():
            with suppress(Invalid):
                values |= settings.checked(content.definitions, {key: value})
        return values

    def menu(self) -> Menu:
        listed = ", ".join(self._preferences.mods) or "none"
        mods = Entry(f"Mods: {listed}", "Choose from those installed.", submenu=self.mod_menu)
        try:
            content, _ = self.content()
        except ModError as error:
            return Menu("New run", [Entry("Begin", refusal=str(error)), mods])
        entries = [
            Entry("Begin", "Every command is saved as you go.", ("begin",)),
            Entry(f"Seed: {self.seed or 'random'}", "The same seed, the same dice.", ("seed",)),
        ]
        if content.game == BASE:
            label = f"Permadeath: {_in_words(self.permadeath)}"
            entries.append(Entry(label, "With it, the first defeat ends the run.", ("permadeath",)))
        known = settings.declared(content.definitions)
        rows = [self._row(content, known[key], each) for key, each in self._values(content).items()]
        daily = Entry(
            "Use today's seed", "Everybody has the same one, until midnight UTC.", ("daily",)
        )
        return Menu("New run", [*entries, mods, *rows, daily])

    def _row(self, content: Content, setting: SettingDef, value: settings.Value) -> Entry:
        entry = Entry(f"{_name(setting)}: {_in_words(value)}", setting.description)
        if type(value) is bool:
            entry.command = ("set", setting.id, settings.shown(not value))
        elif values := settings.few_values(setting, _MOST_LISTED):
            entry.submenu = partial(self._choices, content, setting, values, values.index(value))
        else:
            question = f"{_name(setting)}, {settings.range_of(setting)}"
            entry.command = ("ask", setting.id, question, str(value))
        return entry

    def _choices(
        self, content: Content, setting: SettingDef, values: list[settings.Value], current: int
    ) -> Menu:
        entries = [
            Entry(str(each), setting.description, ("choose", setting.id, str(each)), reason or None)
            for each, reason in zip(values, self._locks(content, setting.id, values), strict=True)
        ]
        return Menu(_name(setting), entries, preset=current)

    def mod_menu(self) -> Menu:
        entries, installed = [], set()
        for path in installed_paths():
            try:
                mod = read_mod(path).manifest
            except ModError as error:
                entries.append(Entry(path.name, refusal=str(error)))
                continue
            installed.add(mod.id)
            entries.append(self._switch(mod.id, f"{mod.name or mod.id} {mod.version}", _about(mod)))
        missing = (key for key in self._preferences.mods if key not in installed)
        entries += [self._switch(key, key, "It is not installed any more.") for key in missing]
        none = Entry("No mods are installed", f"Put a mod's folder or zip in {home() / 'mods'}")
        return Menu("Mods for a new run", entries or [none])

    def _switch(self, mod: str, label: str, detail: str) -> Entry:
        mark = "x" if mod in self._preferences.mods else " "
        return Entry(f"[{mark}] {label}", detail, ("mod", mod))


def _about(mod: Manifest) -> str:
    facts = [mod.description] if mod.description else []
    if mod.game:
        facts.append("A game of its own.")
    if needs := [key for key in mod.depends if key != BASE]:
        facts.append(f"It brings in {', '.join(needs)}.")
    return " ".join(facts)


def _name(setting: SettingDef) -> str:
    return one_line(setting.name) or setting.id


def _in_words(value: settings.Value) -> str:
    return ("on" if value else "off") if type(value) is bool else str(value)
