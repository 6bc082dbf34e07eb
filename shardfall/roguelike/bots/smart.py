"""The `smart` bot, which plays the whole game."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from shardfall.game import Command, Entry, Game
from shardfall.roguelike.bots.combat import best_action
from shardfall.roguelike.bots.outfitting import Quartermaster
from shardfall.roguelike.scene import RunView, Scene, UnitView
from shardfall.sim.bots import Bot, Luck, RandomBot
from systems.components import Option
from systems.definitions import Definitions
from systems.schedule import FIGHTING

# How much it likes each kind of event when fresh, and when worn out.
_APPETITE = {
    "battle": (750, 200),
    "semi_boss": (850, -200),
    "boss": (650, -600),
    "inn": (100, 1200),
    "shop": (400, 500),
    "house": (500, 600),
    "treasure": (700, 500),
    "misadventure": (200, 100),
}
_OTHER_APPETITE = (550, 350)
_MOST_CHORES = 60  # at one stop; a mod's item might otherwise tempt it for ever


class SmartBot:
    """It sees the scene and previews, as a player does. Its own dice only break ties."""

    def __init__(self, seed: str) -> None:
        self._luck = Luck(seed)
        self._answered: Counter[str] = Counter()  # in this event
        self._chores = 0

    def choose(self, game: Game) -> Command:
        if game.cursor.question:  # it knows nothing of a mod's own prompts
            return self._any(game.legal())
        scene = game.scene()
        if scene.prompt in FIGHTING:
            return best_action(game, scene)
        assert scene.run
        if self._luck.follow(game):
            self._chores = 0
            self._answered.clear()
        self._chores += 1
        wishes = self._wishes(game, scene, scene.run)
        command = next(c for c in chain(wishes, game.candidates()) if not game.refusal(c))
        if command[0] in ("go", "travel", "leave"):
            self._chores = 0
        return command

    def _wishes(self, game: Game, scene: Scene, run: RunView) -> Iterator[Command]:
        """Best first. Some may be refused."""
        busy = self._chores < _MOST_CHORES
        match scene.prompt:
            case "creation":
                yield self._any(game.legal())
            case "choice":
                yield self._answer(game, scene)
            case "shop" if busy:
                yield from Quartermaster(game, scene).deals()
            case "recovery":
                if not run.rest_price or scene.gold > 2 * run.rest_price:
                    yield ("rest",)
                yield from [("break",), ("revive",)]
            case "trip" | "destination":
                if busy:
                    yield from Quartermaster(game, scene).improvements()
                    yield from self._care(game, scene, run)
                yield self._way_on(game, scene, run)

    def _any(self, commands: list[Command]) -> Command:
        return commands[self._luck.below(len(commands))]

    def _answer(self, game: Game, scene: Scene) -> Command:
        fitness = _fitness(scene)

        def appeal(command: Command) -> int:
            position = int(command[1]) - 1
            option = scene.options[position]
            worth = (150 if option.talent else 0) - 200 * self._answered[option.text]
            if option.relic or option.crystal:  # these are not listed best first
                worth += self._gift_worth(game.content.definitions, scene, option)
            else:
                worth -= 60 * position
            worth += 400 if option.prize and (fitness > 75 or not option.risky) else 0
            worth -= 200 * option.gold // max(1, scene.gold)
            if option.risky:
                worth += 20 if fitness > 75 else -400
            return worth

        best = max((each for each in game.legal() if each[0] == "choose"), key=appeal)
        self._answered[scene.options[int(best[1]) - 1].text] += 1
        return best

    def _gift_worth(self, content: Definitions, scene: Scene, option: Option) -> int:
        """It cannot tell one relic's strength from another's, so it follows its build."""
        if option.crystal:
            room = len(scene.heroes) * content.tuning.heroes.crystal_slots - len(scene.crystals)
            return 400 + 50 * room if room > 0 else -200
        relic = content.relics[option.relic]
        if relic.harmful:
            return -500
        kin = sum(content.relics[key].build == relic.build for key in scene.relics)
        return 500 + (60 * kin if relic.build else 0) + self._luck.below(120)

    def _care(self, game: Game, scene: Scene, run: RunView) -> Iterator[Command]:
        content = game.content.definitions
        fitness = _fitness(scene)
        ahead = _kinds_ahead(game, run) if scene.prompt == "trip" else []
        if scene.prompt == "destination" or any("inn" in kinds for kinds in ahead):
            return  # it can wait for a look at the next map, or for the inn
        showdown = all(not kinds or kinds.keys() & {"boss", "semi_boss"} for kinds in ahead)
        enough = 85 if showdown else 55
        if fitness < enough and (
            not run.rest_price or scene.gold >= run.rest_price * (1 if showdown else 2)
        ):
            yield ("rest",)
        for command in game.candidates():
            if command[0] == "mix" and all(scene.inventory[part] > 3 for part in command[1:]):
                yield command
            elif command[0] == "item" and (hero := scene.units.get(command[-1])):
                is_hurt = 100 * hero.hp < enough * hero.stats["max_hp"]
                wanting = showdown or hero.statuses or is_hurt
                effects = game.preview(command, rough=True).effects if wanting else ()
                if any(_is_needed(content, effect, hero, enough) for effect in effects):
                    yield command

    def _way_on(self, game: Game, scene: Scene, run: RunView) -> Command:
        if scene.prompt == "destination":
            return self._any([command for command in game.candidates() if command[0] == "travel"])
        freshness = max(0, min(100, 2 * (_fitness(scene) - 40)))
        lone = len(scene.heroes) == 1 or scene.heroes[0].level < 4

        def appeal(slot: int) -> int:
            kinds = _kinds_ahead(game, run)[slot]
            if not kinds:  # the main quest, or a lead
                return 400 + 4 * freshness
            total = 0
            for kind, weight in kinds.items():
                fresh, worn = _APPETITE.get(kind, _OTHER_APPETITE)
                if kind == "shop":
                    fresh += min(300, 100 * scene.gold // (15 * run.danger + 50))
                if lone and kind in ("boss", "semi_boss"):
                    fresh -= 400
                total += weight * (fresh * freshness + worn * (100 - freshness))
            return total // (100 * sum(kinds.values())) + self._luck.below(167)

        return ("go", str(1 + max(range(len(run.chunks[0])), key=appeal)))


def _is_needed(content: Definitions, effect: Entry, hero: UnitView, enough: int) -> bool:
    """Whether an item's effect is worth the item, for a hero who should have `enough` percent of
    all."""
    match effect["kind"]:
        case "heal" | "mana":
            now, most = (hero.hp, "max_hp") if effect["kind"] == "heal" else (hero.mana, "max_mana")
            floor = enough if effect["kind"] == "heal" else enough - 35
            return 100 * now < floor * hero.stats[most] and 4 * effect["amount"] > hero.stats[most]
        case "status_ended":
            return content.statuses[effect["status"]].harmful
    return bool(effect["kind"] == "revive")


def _kinds_ahead(game: Game, run: RunView) -> list[dict[str, int]]:
    icons = game.content.definitions.icons
    return [{k: w for k, w in icons[icon].kinds.items() if w} for icon in run.chunks[len(run.path)]]


def _fitness(scene: Scene) -> int:
    """Up to 100: mostly HP, partly mana, less for what ails a hero."""
    total = 0
    for hero in scene.heroes:
        mana = 25 * hero.mana // hero.stats["max_mana"] if hero.stats["max_mana"] else 25
        state = 75 * hero.hp // hero.stats["max_hp"] + mana - 20 * len(hero.statuses)
        total += max(0, state) if hero.hp else -30
    return total // len(scene.heroes)


BOTS: dict[str, Callable[[str], Bot]] = {"smart": SmartBot, "random": RandomBot}
