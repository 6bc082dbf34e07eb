"""CPU seconds for what can be done to a world. A linear cost grows tenfold with each column."""

import time
from collections.abc import Callable, Iterator
from statistics import median

from ecs import snapshot
from ecs.components import Catalogue, Component, Remembering
from ecs.world import World

SIZES = (1_000, 10_000, 100_000)
RUNS = 5


class Shared(Remembering):
    sole = "@shared"


class Position(Component):
    x: int = 0
    y: int = 0


class Velocity(Component):
    x: int = 0
    y: int = 0


class Frozen(Component):
    pass


COMPONENTS = Catalogue(Shared, Position, Velocity, Frozen)


def jobs(size: int) -> Iterator[tuple[str, Callable[[], object]]]:
    world, twin = World(COMPONENTS), World(COMPONENTS)
    saved: snapshot.Snapshot = {}

    def create() -> None:
        for n in range(size):
            world.create(f"dot#{n}", Position(n, n), Velocity(1, -1))

    def add() -> None:
        for entity in reversed(world.all(Position)):
            world.add(entity, Frozen())

    def remove() -> None:
        for entity in list(world.all(Frozen))[::2]:
            world.remove(entity, Frozen)

    def sweep() -> None:
        for position, velocity in world.query(Position, Velocity, without=[Frozen]).values():
            position.x += velocity.x

    def destroy() -> None:
        for entity in twin.all(Position):
            twin.destroy(entity)

    world.enter()
    yield "create, with two components", create
    yield "add a tag to each, youngest first", add
    yield "remove it from half", remove
    yield "query and move those", sweep
    yield "take a snapshot", lambda: saved.update(snapshot.take(world))
    twin.enter()
    yield "restore it", lambda: snapshot.restore(twin, saved)
    yield "destroy, walking a query", destroy
    world.close()
    twin.close()


def main() -> None:
    seconds: dict[str, dict[int, list[float]]] = {}
    for size in SIZES:
        for _ in range(RUNS):
            for name, job in jobs(size):
                began = time.process_time()
                job()
                spent = time.process_time() - began
                seconds.setdefault(name, {}).setdefault(size, []).append(spent)
    print(f"{'entities':34}", *(f"{size:8,}" for size in SIZES))
    for name, by_size in seconds.items():
        largest = by_size[SIZES[-1]]
        medians = (f"{median(each):8.4f}" for each in by_size.values())
        print(f"{name:34}", *medians, f"({min(largest):.2f} to {max(largest):.2f})")


if __name__ == "__main__":
    main()
