"""Ten times the boards should take ten times the time and the same memory: `python -m benchmarks.batch_scaling`.

It also shows what reading costs beside solving, and how soon input past the limits is refused.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from gridclaim import Flood, format_position, solve
from gridclaim.formats.reader import Entry
from gridclaim.formats.syntax.text import MB
from gridclaim.play.exchange.files import read_positions

_COUNTS = (5_000, 50_000)
_MOST_TIME, _MOST_MEMORY = 12.0, 1.05
_OVERSIZED = {"a grid": b"1 2 3\n", "a KSquares file": b"(0, 0) - (1, 0)\n", "JSON": b'{"game": '}


def write_boards(path: Path, count: int, side: int, colors: int) -> Path:
    boards = (format_position(Flood.random(side, side, colors, seed=seed)) for seed in range(count))
    path.write_text("".join(board.rpartition(":")[2] + "\n" for board in boards))
    return path


def measure(boards: Path, count: int) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of the real command."""
    output = boards.with_suffix(".jsonl")
    command = [sys.executable, "-m", "gridclaim", "solve", str(boards), "--output", str(output)]
    before, peak = psutil.Process().cpu_times(), 0
    with psutil.Popen(command, stdin=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    after = psutil.Process().cpu_times()
    if [json.loads(line)["line"] for line in output.read_text().splitlines()] != list(range(1, count + 1)):
        raise SystemExit("the output is not complete and in order")
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return spent, peak / MB


def scaling(folder: Path) -> bool:
    measure(write_boards(folder / "warm.txt", 1, 10, 4), 1)
    start_up, _ = measure(write_boards(folder / "one.txt", 1, 10, 4), 1)
    runs = [measure(write_boards(folder / f"{count}.txt", count, 10, 4), count) for count in _COUNTS]
    for count, (seconds, memory) in zip(_COUNTS, runs, strict=True):
        print(
            f"{count:,} boards: {seconds - start_up:.1f} s after {start_up:.1f} s of start-up, {memory:.0f} MB"
        )
    (few, little), (many, much) = runs
    time_ratio, memory_ratio = (many - start_up) / (few - start_up), much / little
    print(f"Ten times the boards: {time_ratio:.1f} times the time, {memory_ratio:.2f} times the memory")
    return time_ratio <= _MOST_TIME and memory_ratio <= _MOST_MEMORY


def reading_share(folder: Path) -> None:
    with write_boards(folder / "usual.txt", 1000, 14, 6).open("rb") as stream:
        since = time.process_time()
        entries = [entry for entry in read_positions(stream, "boards") if isinstance(entry, Entry)]
        reading = time.process_time() - since
    boards = [entry.position for entry in entries if isinstance(entry.position, Flood)]
    solve(boards[0])
    since = time.process_time()
    for board in boards:
        solve(board)
    share = reading / (time.process_time() - since)
    print(f"Reading {len(boards):,} 14x14 boards: {reading * 1000:.0f} ms, {share:.1%} of solving them")


def refusals(folder: Path) -> None:
    for name, piece in _OVERSIZED.items():
        (path := folder / "oversized").write_bytes(piece * (100 * MB // len(piece)))
        with path.open("rb") as stream:
            since = time.process_time()
            (error,) = read_positions(stream, name)
        print(f"100 MB refused in {(time.process_time() - since) * 1000:.0f} ms: {error}")


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        refusals(Path(name))
        reading_share(Path(name))
        return 0 if scaling(Path(name)) else 1


if __name__ == "__main__":
    sys.exit(main())
