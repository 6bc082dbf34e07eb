"""Whether generated mods play the same in one sitting, unrecorded, from a save in a new runtime at
each command, and in another process: states, logs, errors, and the steps counted against limits.
Under the debugger, they must come to the same states and errors.

    python benchmarks/determinism.py [MODS] [FIRST_SEED]
    python benchmarks/determinism.py --show SEED
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from generator import compare, generated_mod

IN_A_BATCH = 100  # each batch is replayed in a process of its own


def main(mods: int = 5_000, first: int = 0) -> None:
    seeds = range(first, first + mods)
    batches = [seeds[start : start + IN_A_BATCH] for start in range(0, mods, IN_A_BATCH)]
    total, found = Counter[str](), 0
    with ProcessPoolExecutor() as pool:
        for batch, (differences, tally) in zip(batches, pool.map(compare, batches), strict=True):
            total += tally
            found += len(differences)
            for difference in differences:
                print(difference)
            print(
                f"{batch.stop - first} mods: {found} differences; commands {dict(total)}",
                flush=True,
            )
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--show"]:
        print(generated_mod(int(sys.argv[2])).files["scripts/main.lua"])
    else:
        main(*map(int, sys.argv[1:]))
