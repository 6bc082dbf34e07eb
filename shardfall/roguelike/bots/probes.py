"""What a skill, an item or a status does, found out in scratch battles.

The smart bot knows no id. It learns each thing as a player would from a training yard, so a mod's
content is worth to it what it does. These battles have dice of their own.
"""

from contextlib import suppress
from dataclasses import dataclass

from shardfall.errors import ScriptError
from shardfall.game import Game, Start
from shardfall.mods.content import Content
from systems.battle.setup import BattleSetup, UnitSetup

_HP, _ATK = 1000, 100
_SAMPLES = 12
_CONTENTS_KEPT = 4


@dataclass(frozen=True)
class StatusProfile:
    """Each is in percent: of the bearer's maximum HP a round, and of damage without the status."""

    drain: int = 0
    dealt: int = 100
    taken: int = 100


@dataclass
class UseProfile:
    """Of one use against two enemies, beside a hurt ally. Each is in hundredths."""

    damage: int = 0  # of a basic attack
    heal: int = 0  # of maximum HP
    mana: int = 0
    other: int = 0  # stages, statuses and summons that help
    harm: int = 0  # to the user's own side


class Probes:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._statuses: dict[str, StatusProfile] = {}
        self._uses: dict[tuple[str, str], UseProfile] = {}

    def status(self, status: str) -> StatusProfile:
        if status not in self._statuses:
            self._statuses[status] = StatusProfile()
            with suppress(ScriptError):
                self._statuses[status] = self._try_status(status)
        return self._statuses[status]

    def use(self, kind: str, key: str) -> UseProfile:
        """`kind` is "skill" or "item"."""
        if (kind, key) not in self._uses:
            self._uses[kind, key] = UseProfile()
            with suppress(ScriptError):
                self._uses[kind, key] = self._try_use(kind, key)
        return self._uses[kind, key]

    def _unit(self, name: str, tile: int, speed: int = 10) -> UnitSetup:
        hero_class = next(iter(self._content.definitions.classes))
        spec = UnitSetup(id=name, hero_class=hero_class, tile=tile, hp=_HP // 2)
        spec.stats = {"max_hp": _HP, "max_mana": _HP, "atk": _ATK, "def": 0, "speed": speed}
        spec.pools = {key: pool.max for key, pool in self._content.definitions.pools.items()}
        return spec

    def _try_status(self, status: str) -> StatusProfile:
        drain = dealt = taken = 0
        for seed in range(_SAMPLES):
            bearer = self._unit("bearer", 2, speed=11)
            bearer.statuses = [status]
            setup = BattleSetup([bearer], [self._unit("foe", 2)], 1, {"hit": [1], "crit": [0]})
            with Game(self._content, Start(str(seed), battle=setup), explain=False) as game:
                log = list(game.opening)
                while not game.over:
                    attack = ("attack", "foe" if game.actor == "bearer" else "bearer")
                    log += game.apply(("wait",) if game.refusal(attack) else attack)
            for entry in log:
                if entry["kind"] == "damage" and entry["unit"] == "foe":
                    dealt += entry["amount"]
                elif entry["kind"] == "damage" and entry["source"] == "foe":
                    taken += entry["amount"]
                elif entry["kind"] in ("damage", "heal") and entry["unit"] == "bearer":
                    drain += entry["amount"] * (1 if entry["kind"] == "damage" else -1)
        plain = _SAMPLES * _ATK
        return StatusProfile(
            100 * drain // (_SAMPLES * _HP), 100 * dealt // plain, 100 * taken // plain
        )

    def _try_use(self, kind: str, key: str) -> UseProfile:
        user = self._unit("user", 2, speed=11)
        user.hp, user.mana = _HP // 10, _HP // 2
        setup = BattleSetup([user], [self._unit("foe", 2), self._unit("other", 1)], rounds=1)
        user.skills, setup.items = ([key], []) if kind == "skill" else ([], [key])
        with Game(self._content, Start("probe", battle=setup), explain=False) as game:
            commands = [command for command in game.candidates() if command[:2] == (kind, key)]
            effects = game.preview(commands[0], rough=True).effects if commands else ()

        profile, statuses = UseProfile(), self._content.definitions.statuses
        for effect in effects:
            odds, own = effect["odds"], effect.get("unit") == "user"
            match effect["kind"]:
                case "damage" if own:
                    profile.harm += _share(odds * effect["amount"], _HP)
                case "damage":
                    profile.damage += _share(odds * effect["amount"], _ATK)
                case "heal" if own:
                    profile.heal += _share(odds * effect["amount"], _HP)
                case "mana" if own:
                    profile.mana += _share(odds * effect["amount"], _HP)
                case "stage":
                    profile.other += odds * effect["moved"] * (1 if own else -1) // 2
                case "status" if statuses[effect["status"]].harmful and own:
                    profile.harm += _share(odds, 10)
                case "status" | "summon":
                    profile.other += odds
        return profile


def _share(amount: int, whole: int) -> int:
    """Rounded up, so that a little is not taken for nothing."""
    return -(-amount // whole)


_latest: dict[str, Probes] = {}


def probes_for(content: Content) -> Probes:
    if content.hash not in _latest:
        if len(_latest) >= _CONTENTS_KEPT:
            _latest.clear()
        _latest[content.hash] = Probes(content)
    return _latest[content.hash]
