"""The base game's balance: 203 runs for each hero and for each job, with each bot.

It takes about a quarter of an hour on two cores. A run ends at its first defeat, which is all that
"flawless" needs to know.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from shardfall.mods.installed import load_content

RUNS_IN_A_CELL = sys.argv[1] if sys.argv[1:] else "29"


def batch(bot: str) -> Any:
    command = [sys.executable, str(Path(__file__).parent.parent / "cli.py"), "sim", "--runs"]
    command += ["--bot", bot, "--permadeath", "--sweep", "class", "--sweep", "job"]
    command += ["-n", RUNS_IN_A_CELL, "--seed", "balance", "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    smart = batch("smart")
    for axis in ("class", "job"):
        rates = defaultdict(list)
        for cell in smart["cells"]:
            rates[cell["labels"][axis]].append(cell["flawless_rate"])
        print(", ".join(f"{key} {sum(r) / len(r):.0%}" for key, r in rates.items()))
    print(f"All: {smart['flawless_rate']:.1%} of {smart['runs']} runs")
    for stage in smart["stages"]:
        print(
            f"Levels {stage['levels']}: {stage['rounds']:.1f} rounds in {stage['battles']} battles"
        )

    content = load_content().definitions
    uses = {skill["id"]: skill["uses"] for skill in smart["skills"] if skill["side"] == "heroes"}
    skills = [skill.id for skill in content.skills.values() if skill.learn or skill.starter]
    skills += [ability for job in content.jobs.values() for ability in job.abilities]
    rare = (f"{skill} {uses.get(skill, 0)}" for skill in skills if uses.get(skill, 0) < 20)
    print(f"Used under 20 times: {', '.join(rare)}")

    random = batch("random")
    print(f"The random bot: {random['flawless_rate']:.1%} of {random['runs']} runs")


if __name__ == "__main__":
    main()
