"""Where the smart bot would rather stand, as far as the cards tell without a trial."""

from collections.abc import Iterable

from shardfall.game import Command, Game
from shardfall.roguelike.bots.outlook import Outlook, blow, times
from shardfall.roguelike.intents import IntentView
from shardfall.roguelike.scene import Scene
from systems.grid import FRONT_ROW, NEIGHBOURS, behind, column

_MOST_LOOKS = 2  # moves whose outcome it works out in full

Shown = dict[str, IntentView]


class Footwork:
    def __init__(self, game: Game, scene: Scene, outlook: Outlook, shown: Shown) -> None:
        self._game, self._scene, self._outlook, self._shown = game, scene, outlook, shown
        self._actor = outlook.actor

    def worth_a_look(self, moves: list[Command]) -> list[Command]:
        hunches = {move: self._hunch(int(move[1])) for move in moves}
        likely = [move for move in moves if hunches[move] > 0 and not self._game.refusal(move)]
        return sorted(likely, key=lambda move: -hunches[move])[:_MOST_LOOKS]

    def _hunch(self, tile: int) -> int:
        """At best. It may leave a struck tile, get into reach, give cover or take it."""
        here, me = self._actor.tile, self._actor.id
        hunch = self._struck(here) - self._struck(tile) + self.approach(tile)
        if self._scene.free_step:
            hunch += self._blows_from(tile) - self._blows_from(here)
            beyond = min(map(self._struck, self._ways_from(tile)), default=self._struck(tile))
            if all(map(self._struck, self._ways_from(here))):
                hunch = max(hunch, self._struck(here) - beyond - self._blows_from(here))
        aimed = [intent for intent in self._shown.values() if not intent.fixed]
        for friend in self._outlook.friends:
            if friend.id != me and tile in FRONT_ROW and friend.tile == behind(tile):
                hunch += self._cost(aimed, friend.id)
        is_in_danger = self._outlook.hp_worth(self._actor) > 100
        takes_cover = any(tile == behind(f.tile) for f in self._outlook.friends if f.id != me)
        if tile not in FRONT_ROW and (takes_cover or is_in_danger):
            hunch += self._cost(aimed, me)
        return hunch

    def _cost(self, blows: Iterable[IntentView], unit: str) -> int:
        effects = (effect for intent in blows for effect in intent.effects)
        return -self._outlook.worth(effect for effect in effects if effect.get("unit") == unit)

    def _struck(self, tile: int) -> int:
        """What the blows and marks on a tile would cost it there."""
        actor, cost = self._actor, self.danger(tile)
        for foe, intent in self._shown.items():
            if intent.fixed and tile in intent.tiles:
                guess = 150 * (intent.amount or 0) or self._outlook.output.get(foe, 0)
                cost += self._cost([intent], actor.id) if actor.tile in intent.tiles else guess
        return cost

    def danger(self, tile: int) -> int:
        """Of a mark on the tile."""
        actor = self._actor
        if (actor.side, tile) not in self._scene.marks:
            return 0
        return actor.stats["max_hp"] * (100 + self._outlook.hp_worth(actor)) // 5

    def guard_relief(self) -> int:
        """Half of the hits that are coming to it, and its life if that half would take it."""
        actor = self._actor
        effects = (effect for intent in self._shown.values() for effect in intent.effects)
        hits = [e for e in effects if e["kind"] == "hit" and e["target"] == actor.id]
        blows = [hit | {"kind": "damage", "unit": actor.id} for hit in hits]
        relief = (self.danger(actor.tile) - self._outlook.worth(blows)) // 2
        harm = sum(hit["amount"] for hit in hits)
        if harm // 2 < actor.hp <= harm:
            relief -= self._outlook.worth([blows[-1] | {"kind": "fell"}])
        return relief

    def action_at(self, tile: int, shown: Shown) -> int:
        """What its action would be worth there: a blow, a second step, or Defend."""
        me, fixed = self._actor.id, [intent for intent in shown.values() if intent.fixed]
        struck = {each for intent in fixed for each in intent.tiles}
        has_way_out = tile != self._actor.tile and bool(self._ways_from(tile) - struck)
        second_step = self._cost(fixed, me) if has_way_out else 0
        return max(self._blows_from(tile), second_step, self._cost(shown.values(), me) // 2)

    def _ways_from(self, tile: int) -> set[int]:
        others = (friend for friend in self._outlook.friends if friend.id != self._actor.id)
        return set(NEIGHBOURS[tile]) - {friend.tile for friend in others}

    def _blows_from(self, tile: int) -> int:
        outlook = self._outlook
        covered = {behind(foe.tile) for foe in outlook.foes}
        near = (foe for foe in outlook.foes if abs(column(foe.tile) - column(tile)) < 2)
        can_melee = tile in FRONT_ROW and any(foe.tile not in covered for foe in near)
        return outlook.best_blow[can_melee]

    def approach(self, tile: int) -> int:
        """Toward the enemy, for a melee fighter with nobody in reach."""
        actor, outlook = self._actor, self._outlook
        if actor.reach != "melee":
            return 0

        def gap(at: int) -> int:
            across = min(abs(column(at) - column(foe.tile)) for foe in outlook.foes)
            return (0 if at in FRONT_ROW else 1) + max(0, across - 1)

        if gap(tile) < gap(actor.tile):
            return times(blow(actor, outlook.foes), 60, outlook.damage_worth)
        is_behind = actor.tile not in FRONT_ROW and tile not in FRONT_ROW
        covered = {behind(friend.tile) for friend in outlook.friends}
        return 2 if is_behind and tile not in covered else 0
