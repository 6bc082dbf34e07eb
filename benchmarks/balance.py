"""Whether a run is worth repeating: whole runs on `adventure`, against the aims in docs/balance.md.

python benchmarks/balance.py [RUNS_FOR_EACH_HERO] [--only PART] [--jobs N]
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from statistics import mean

import click
from journeys import Journey, Plan, definitions, play_pair

from shardfall.sim.statistics import wilson

PARTS = ("smart", "policies", "ladder")
# Each with its share of the runs: the lower rungs need only show a fall.
RUNGS = {3: 0.25, 6: 0.25, 10: 1}
FINISHED = (0.45, 0.7)
ACTS = {"I": range(1, 5), "II": range(5, 9), "III": range(9, 1000)}
A_BUILD = 3  # relics
IN_REAL_USE = 0.05  # of the runs in which a hero knew the skill

Verdict = tuple[str, bool]  # a line of the report, and whether it meets its aim


def rate(hits: int, count: int) -> str:
    low, high = wilson(hits, count) if count else (0, 1)
    return f"{hits / max(1, count):.1%} ({low:.1%} to {high:.1%}) of {count}"


def share(name: str, outcomes: Iterable[bool], least: float = 0, most: float = 1) -> Verdict:
    found = list(outcomes)
    is_met = least <= sum(found) / max(1, len(found)) <= most
    return f"{name:42} {rate(sum(found), len(found))}", is_met


def finish_rate(runs: list[Journey]) -> float:
    return mean(run.finished for run in runs)


def stakes(runs: list[Journey]) -> Iterator[Verdict]:
    yield share("Finished", (run.finished for run in runs))
    for hero in definitions().classes:
        own = [run for run in runs if run.hero == hero]
        yield share(f"  {hero}", (run.finished for run in own), *FINISHED)
    yield share("Flawless", (run.flawless for run in runs))
    for hero in definitions().classes:
        yield share(f"  {hero}", (run.flawless for run in runs if run.hero == hero), 0.15, 0.5)
    defeats = [defeat for run in runs for defeat in run.defeats]
    yield share("Defeats in the finale", (defeat.is_finale for defeat in defeats), most=0.4)
    for act, sections in ACTS.items():
        yield share(f"Defeats in act {act}", (each.section in sections for each in defeats), 0.15)


def builds(runs: list[Journey]) -> Iterator[Verdict]:
    winners = [run for run in runs if run.finished]
    for sort in ("relics", "charms", "pairs"):
        held = Counter(key for run in winners for key in getattr(run, sort))
        for key, _ in held.most_common(1):
            has = (key in getattr(run, sort) for run in winners)
            yield share(f"Commonest of winners' {sort}: {key}", has, most=0.35)

    relics, winning = definitions().relics, 0
    for build in sorted({relic.build for relic in relics.values() if relic.build}):
        own = [r for r in runs if sum(relics[key].build == build for key in r.relics) >= A_BUILD]
        winning += sum(run.finished for run in own) >= len(winners) / 20
        yield share(f"  Finished with {A_BUILD} relics of {build}", (run.finished for run in own))
    yield f"Builds of a twentieth of all winners or more: {winning}", winning >= 6

    skills = [skill.id for skill in definitions().skills.values() if skill.learn]
    known = Counter(skill for run in runs for skill in run.known)
    used = Counter(skill for run in runs for skill in run.used & run.known)
    idle = [key for key in skills if used[key] < max(1, IN_REAL_USE * known[key])]
    others = ", ".join(f"{key} {used[key]}/{known[key]}" for key in idle) or "none"
    yield f"Class skills in use: {len(skills) - len(idle)}; the others: {others}", len(idle) <= 4


def variety(runs: list[Journey]) -> Iterator[Verdict]:
    repeats = (event in run.events[:n] for run in runs for n, event in enumerate(run.events))
    yield share("Events that are repeats", repeats, most=0.08)
    pairs = zip(runs[::2], runs[1::2], strict=True)
    seen = (e in first.events for first, second in pairs if first.finished for e in second.events)
    yield share("Of a second run, seen in a finished first", seen, most=0.35)
    winners = [run for run in runs if run.finished]
    for name in ("level", "battles", "crystals") if winners else ():
        yield f"A winner's mean {name}: {mean(getattr(run, name) for run in winners):.1f}", True


@click.command()
@click.argument("count", metavar="RUNS_FOR_EACH_HERO", type=click.IntRange(2), default=200)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Each part takes long.")
@click.option("--jobs", type=click.IntRange(1), default=2)
def main(count: int, only: tuple[str, ...], jobs: int) -> None:
    missed = []

    def report(verdicts: Iterable[Verdict]) -> None:
        for text, is_met in verdicts:
            print(text if is_met else f"{text}  MISSED", flush=True)
            missed.append(not is_met)

    with ProcessPoolExecutor(jobs) as pool:

        def batch(policy: str, rung: int = 0) -> list[Journey]:
            numbers = range(ceil(count * RUNGS.get(rung, 1) / 2))
            plans = [Plan(hero, n, policy, rung) for n in numbers for hero in definitions().classes]
            return [run for pair in pool.map(play_pair, plans) for run in pair]

        low, above = FINISHED  # without the smart bot's runs, what they may come to
        if "smart" in (only or PARTS):
            smart = batch("smart")
            report([*stakes(smart), *builds(smart), *variety(smart)])
            low = above = finish_rate(smart)
        if "policies" in (only or PARTS):
            for policy, most in (("biggest number", 0.15), ("dodger", low / 2)):
                finished = (run.finished for run in batch(policy))
                report([share(f"Finished by the {policy} policy", finished, most=most)])
        for rung in RUNGS if "ladder" in (only or PARTS) else ():
            runs = batch("smart", rung)
            least, most = (0.01, 0.1) if rung == max(RUNGS) else (0, above)
            report([share(f"Finished on rung {rung}", (r.finished for r in runs), least, most)])
            above = finish_rate(runs)
    print(f"Aims missed: {sum(missed)}")
    sys.exit(any(missed))


if __name__ == "__main__":
    main()
