"""A person's own play, which starts from their profile and writes it back."""

from pathlib import Path

from msgspec.structs import replace

from shardfall.errors import InputError
from shardfall.game import Start
from shardfall.mods.content import Content
from shardfall.playing import profiles
from shardfall.playing.profiles import Notify, Profile
from shardfall.replay import own_runs
from shardfall.replay.journal import Journal


def begin_own_run(path: Path, content: Content, start: Start, force: bool = False) -> Journal:
    """The file gets only its own mods' part of the profile, since it may be passed on."""
    notices: list[str] = []
    try:
        stored = profiles.read(notices.append)
    except (OSError, InputError) as error:
        stored = {}
        notices.append(f"this run starts without the profile: {_cause(error)}")
    profile = {mod.id: stored[mod.id] for mod in content.mods if mod.id in stored}
    journal = Journal.begin(path, content, replace(start, profile=profile), force)
    journal.notices += notices
    own_runs.add(journal.path)
    Keeper(journal, journal.notices.append, profile).keep()
    return journal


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
