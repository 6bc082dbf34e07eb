"""A person's own play, which starts from their profile and writes it back."""

from pathlib import Path

from msgspec.structs import replace

from shardfall.declared import panels, settings
from shardfall.declared.boards import as_text
from shardfall.errors import InputError
from shardfall.game import Game, Start
from shardfall.mods.content import Content
from shardfall.playing import profiles
from shardfall.playing.profiles import Notify, Profile
from shardfall.replay import own_runs
from shardfall.replay.journal import Journal


def begin_own_run(path: Path, content: Content, start: Start, force: bool = False) -> Journal:
    """Raises InputError if the player has not unlocked one of its settings."""
    notices: list[str] = []
    profile = profile_for(content, notices.append)
    for key, value in start.settings.items():
        (reason,) = locks(content, profile, key, [value])
        if reason:
            raise InputError(f"the setting '{key}' cannot be {settings.shown(value)}: {reason}")
    journal = Journal.begin(path, content, replace(start, profile=profile), force)
    journal.notices += notices
    own_runs.add(journal.path)
    Keeper(journal, journal.notices.append, profile).keep()
    return journal


def profile_for(content: Content, notify: Notify) -> Profile:
    """Only its own mods' part, since a run file may be passed on."""
    try:
        stored = profiles.read(notify)
    except (OSError, InputError) as error:
        notify(f"this run starts without the profile: {_cause(error)}")
        return {}
    return {mod.id: stored[mod.id] for mod in content.mods if mod.id in stored}


def locks(content: Content, profile: Profile, key: str, values: list[settings.Value]) -> list[str]:
    """For each of these values of a setting, the reason against it. Raises ScriptError."""
    if not settings.declared(content.definitions)[key].refuse:
        return [""] * len(values)
    with Game(content, Start("0", profile=profile), explain=False) as game:
        return [game.consult(settings.refusal, key, value) for value in values]


def records(content: Content, notify: Notify) -> list[str]:
    """What the content makes of the player's profile, as lines."""
    with Game(content, Start("0", profile=profile_for(content, notify)), explain=False) as game:
        drawn = game.consult(panels.records)
    lines: list[str] = []
    for panel in drawn:
        lines += ["", *(row for row, _ in as_text([panel]))]
    return lines[1:] or ["This game keeps no records."]


class Keeper:
    """`kept` is the game's profile as far as it has been stored: by default, all of it."""

    def __init__(self, journal: Journal, notify: Notify, kept: Profile | None = None) -> None:
        self._journal, self._notify = journal, notify
        self._kept = journal.game.profile_texts if kept is None else kept
        self._complaint = ""

    def keep(self) -> None:
        """Call after each command. What cannot be stored now is tried again at the next."""
        game, path = self._journal.game, self._journal.path
        if (now := game.profile_texts) == self._kept:
            return
        if game.read(game.rules.is_assisted):
            self._complain("this run has had a grant, so it does not change your profile")
        elif not own_runs.has(path):
            self._complain(
                "this run is a copy, or was not all played by you here, "
                "so it does not change your profile"
            )
        else:
            try:
                profiles.update(self._kept, now, self._notify)
                self._kept = now
            except (OSError, InputError) as error:
                self._complain(f"the profile could not be saved: {_cause(error)}")

    def close(self) -> None:
        self.keep()
        if self._journal.game.over:
            own_runs.discard(self._journal.path)

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            self._notify(complaint)
        self._complaint = complaint


def _cause(error: Exception) -> str:
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
