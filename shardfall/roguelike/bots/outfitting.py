"""The smart bot's housekeeping: gear, crystals, loadouts, tiles and shopping.

Every command here leaves the party strictly better off by a fixed measure, so none can loop.
"""

from collections.abc import Iterator

from shardfall.game import Command, Game
from shardfall.roguelike.bots.probes import probes_for
from shardfall.roguelike.scene import CrystalView, Scene, UnitView
from systems.definitions import ItemDef
from systems.fields import SLOTS

_STAT_WORTH = {"max_hp": 25, "max_mana": 15, "atk": 100, "def": 70, "speed": 60}
_STOCK = {"heal": 4, "mana": 2, "cure": 1, "revive": 1}  # how many of each it likes to carry


class Quartermaster:
    def __init__(self, game: Game, scene: Scene) -> None:
        self._scene = scene
        self._content = game.content.definitions
        self._probes = probes_for(game.content)
        self._heroes = scene.heroes

    def improvements(self) -> Iterator[Command]:
        for hero in self._heroes:
            for key in self._scene.inventory:
                if self._gain(hero, self._content.items[key]) > 0:
                    yield ("equip", hero.id, key)
            yield from self._crystals(hero)
            yield from self._loadout(hero)
        yield from self._tiles()

    def _gear_worth(self, item: ItemDef) -> int:
        stats = sum(_STAT_WORTH.get(stat, 50) * amount for stat, amount in item.stats.items())
        worth = stats + (50 + 100 * item.min_level // 16 if item.on else 0)
        return worth if item.slot in SLOTS or worth else 10  # a mod's rules may read it

    def _gain(self, hero: UnitView, item: ItemDef) -> int:
        if not item.slot:
            return 0
        worn = hero.equipment.get(item.slot)
        return self._gear_worth(item) - (self._gear_worth(self._content.items[worn]) if worn else 0)

    def _crystals(self, hero: UnitView) -> Iterator[Command]:
        crystals = self._scene.crystals.values()
        own = [crystal for crystal in crystals if crystal.bearer == hero.id]
        bearers = [crystal.bearer for crystal in crystals]
        others = [h for h in self._heroes if bearers.count(h.id) < len(own)]
        if len(own) >= self._content.tuning.heroes.crystal_slots or others:
            return

        def novelty(crystal: CrystalView) -> tuple[bool, int]:
            return all(crystal.job != held.job for held in own), crystal.progress

        if spare := [crystal for crystal in crystals if not crystal.bearer]:
            yield ("attach", hero.id, max(spare, key=novelty).id)

    def _loadout(self, hero: UnitView) -> Iterator[Command]:
        """The best heal and the best support, and the hardest hitters in the other slots."""
        assert hero.hero
        known, ready = hero.hero.known, hero.hero.loadout
        if len(known) == len(ready):
            return
        profiles = {skill: self._probes.use("skill", skill) for skill in known}
        hitters = sorted(known, key=lambda skill: -profiles[skill].damage)
        healer = max(known, key=lambda skill: profiles[skill].heal)
        support = max(known, key=lambda skill: profiles[skill].other)
        healers = [healer] if profiles[healer].heal > 0 else []
        ranked = [*hitters[:2], *healers, support, *hitters]
        wanted = list(dict.fromkeys(ranked))[: hero.hero.slots]
        spare = [skill for skill in ready if skill not in wanted]
        replaced = spare[:1] if len(ready) >= hero.hero.slots else []
        for skill in wanted:
            if skill not in ready:
                yield ("ready", hero.id, skill, *replaced)

    def _tiles(self) -> Iterator[Command]:
        """Like the black squares of a chessboard, so that each can step out of a row or a column.
        Those who need the front row come first."""
        skills = self._content.skills

        def is_ranged(hero: UnitView) -> bool:
            return hero.reach != "melee" and all(skills[s].reach != "melee" for s in hero.skills)

        in_front = sum(not is_ranged(hero) for hero in self._heroes)
        tiles = (1, 3, 5, 2, 4, 6) if in_front > 1 else (2, 4, 6, 1, 3, 5)
        for hero, tile in zip(sorted(self._heroes, key=is_ranged), tiles, strict=False):
            if hero.tile != tile:
                yield ("place", hero.id, str(tile))

    def purpose(self, item: ItemDef) -> str | None:
        if item.id == self._content.tuning.recovery.revive_item:
            return "revive"
        if not item.use or (profile := self._probes.use("item", item.id)).harm:
            return None
        if profile.heal > 0 or profile.mana > 0:
            return "heal" if profile.heal > 0 else "mana"
        return "cure" if item.cures else None

    def deals(self) -> Iterator[Command]:
        """What it would do in this shop, best first."""
        scene, items = self._scene, self._content.items
        for key in scene.inventory:
            item = items[key]
            outgrown = item.slot and all(self._gain(hero, item) <= 0 for hero in self._heroes)
            if outgrown or (item.use and self._probes.use("item", key).harm):
                yield ("sell", key)
        spare = [crystal for crystal in scene.crystals.values() if not crystal.bearer]
        if len(spare) > 2:
            yield ("sell_crystal", spare[-1].id)

        wares = [items[command[1]] for command in scene.prices if command[0] == "buy"]
        yield from self._supplies(wares, percent=50)
        relics = (command for command in scene.prices if command[0] == "buy_relic")
        yield from (each for each in relics if not self._content.relics[each[1]].harmful)
        if scene.unidentified and scene.gold > 3 * scene.prices["identify", "1"]:
            yield ("identify", "1")
        bagged = {items[key].slot for key in scene.inventory}
        gains = {
            w.id: max(self._gain(h, w) for h in self._heroes) for w in wares if w.slot not in bagged
        }
        yield from (
            ("buy", key) for key in sorted(gains, key=lambda k: -gains[k]) if gains[key] > 90
        )
        if len(scene.crystals) < len(self._heroes) * self._content.tuning.heroes.crystal_slots:
            yield from (command for command in scene.prices if command[0] == "buy_crystal")
        yield from self._supplies(wares, percent=100 + scene.gold // 15)

    def _supplies(self, wares: list[ItemDef], percent: int) -> Iterator[Command]:
        inventory, items = self._scene.inventory, self._content.items
        for ware in wares:
            if purpose := self.purpose(ware):
                alike = [k for k in inventory if self.purpose(items[k]) == purpose]
                alike = [
                    k for k in alike if purpose != "cure" or set(ware.cures) <= set(items[k].cures)
                ]
                if (
                    sum(inventory[key] for key in alike)
                    < _STOCK[purpose] * min(percent, 300) // 100
                ):
                    yield ("buy", ware.id)
