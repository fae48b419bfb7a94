"""The cube's top computer level against the two below it, and how long it takes to decide.

python -m benchmarks.cube_levels [--games 100] [--seed 0]
"""

import argparse
import time

import numpy as np

from gridclaim.core.cube import Cube, CubeSetup
from gridclaim.core.cube.surface import SIDES_IN_PLAY
from gridclaim.engines.cube import CubePlayer

TOP = 3
WINS_WANTED = {1: 0.90, 2: 0.75}
LONGEST_DECISION_MS = 20


def top_level_wins(sides: int, rival_level: int, seed: int, decisions_ms: list[float]) -> bool:
    seat = seed % 2
    top, rival = CubePlayer(seat, TOP, seed), CubePlayer(1 - seat, rival_level, seed)
    cube = Cube(CubeSetup(sides))
    while not (outcome := cube.outcome):
        began = time.thread_time()
        steer = top.choose(cube)
        decisions_ms.append(1000 * (time.thread_time() - began))
        steers = [steer, rival.choose(cube)]
        cube = cube.tick(steers[::-1] if seat else steers)
    return outcome.winner == seat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    decisions_ms: list[float] = []
    met = True
    for sides in SIDES_IN_PLAY:
        for level, wanted in WINS_WANTED.items():
            seeds = range(options.seed, options.seed + options.games)
            wins = sum(top_level_wins(sides, level, seed, decisions_ms) for seed in seeds)
            met &= wins >= wanted * options.games
            print(f"{sides} sides, against level {level}: {wins} wins in {options.games}", flush=True)
    median, p99, worst = np.percentile(decisions_ms, [50, 99, 100])
    print(f"{len(decisions_ms)} decisions, CPU ms: median {median:.2f}, 99% {p99:.2f}, worst {worst:.2f}")
    return 0 if met and worst <= LONGEST_DECISION_MS else 1


if __name__ == "__main__":
    raise SystemExit(main())
