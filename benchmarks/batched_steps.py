"""Random play on 5x5 Boxes, in steps a CPU second: our batch against OpenSpiel's raw states, turn about.

python -m benchmarks.batched_steps [--games 1024] [--rounds 7] [--seconds 0.5]

Both sides pay for choosing a random legal move. Ours also makes each observation and mask; OpenSpiel makes none.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import pyspiel

from gridclaim.rl import BoxesBatch

SIDE = 5
RATIO_WANTED = 5


def ours(games: int) -> Callable[[], int]:
    batch = BoxesBatch(games, SIDE, SIDE)
    length = batch.reset(seed=1).action_mask.shape[1]

    def play_out() -> int:
        for _ in range(length):
            seen = batch.step(batch.random_actions())
        assert seen.terminated.all()
        return int(length * games)

    return play_out


def open_spiel() -> Callable[[], int]:
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": SIDE, "num_cols": SIDE})
    choose, length = random.Random(1).choice, game.num_distinct_actions()

    def play_out() -> int:
        state = game.new_initial_state()
        for _ in range(length):
            state.apply_action(choose(state.legal_actions()))
        assert state.is_terminal()
        return int(length)

    return play_out


def steps_a_second(play_out: Callable[[], int], seconds: float) -> float:
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        steps += play_out()
    return steps / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1024, help="in the batch")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side in each round")
    options = parser.parse_args()
    sides = ours(options.games), open_spiel()
    for play_out in sides:
        play_out()  # Compiling is not timed.
    rounds = [[steps_a_second(side, options.seconds) for side in sides] for _ in range(options.rounds)]
    for name, rates in zip(
        (f"A batch of {options.games}", "OpenSpiel"), zip(*rounds, strict=True), strict=True
    ):
        print(f"{name}: {statistics.median(rates):,.0f} steps a second")
    ratios = [batch / theirs for batch, theirs in rounds]
    print(f"Ratio: median {statistics.median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}")
    return 0 if statistics.median(ratios) >= RATIO_WANTED else 1


if __name__ == "__main__":
    raise SystemExit(main())
