"""Other settings, and a profile with something in it, for the games of `mod check`."""

from random import Random

from shardfall.declared import settings
from shardfall.declared.kinds import SettingDef
from shardfall.mods.content import Content
from shardfall.tools.workshop import Trial


class Variety:
    def __init__(self, content: Content) -> None:
        self._settings = settings.declared(content.definitions)
        self.profile: dict[str, str] = {}  # as earlier games have left it

    def vary(self, trial: Trial, number: int) -> str:
        """A subject's first game stays as it is. Returns the changes, for a report."""
        if not number:
            return ""
        random, start, changes = Random(f"{trial.name} {number}"), trial.start, []
        for key, setting in self._settings.items():
            value = random.choice(worth_trying(setting))
            if key not in start.settings and value != settings.default_of(setting):
                start.settings = start.settings | {key: value}
                changes.append(f"--set {key}={settings.shown(value)}")
        if self.profile and not start.profile and number % 4:
            start.profile = self.profile
            changes.append("the profile of earlier games")
        return f", with {' and '.join(changes)}," if changes else ""


def worth_trying(setting: SettingDef) -> list[settings.Value]:
    ends = (setting.default, setting.min, setting.max)
    return settings.few_values(setting, 12) or [each for each in ends if each is not None]
