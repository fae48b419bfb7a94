"""Opens other people's files: `python -m benchmarks.corpus CASES`.

CASES has `flood/` and `claim/` folders, with contest games in `claim/contest/`. docs/formats.md names the origins.
"""

import json
import sys
from pathlib import Path

from gridclaim import FormatError
from gridclaim.core.claim import Claim
from gridclaim.core.state import State
from gridclaim.play.exchange.exports import export_forms, export_match
from gridclaim.play.exchange.files import open_matches

_NOT_GAMES = ("LICENSE", "COPYING", ".optimal", ".bestknown")
_KEEP_THE_MOVES = ("json", "contest", "ksquares")


def faults(path: Path) -> list[str]:
    """What is wrong with the way that we read this file, and write its first game."""
    data = path.read_bytes()
    try:
        matches = open_matches(data, path.name)
    except FormatError as error:
        return [str(error)]
    found, match = [], matches[0]
    if len(matches) not in (1, len(data.splitlines())):
        found.append(f"{len(matches)} games from {len(data.splitlines())} lines")
    for form in set(export_forms(match)).intersection(_KEEP_THE_MOVES):
        again = open_matches(export_match(match, form).text.encode(), form)[0].state
        # KSquares has no edges that are nobody's, so those of a set-up position become moves.
        is_set_up = form == "ksquares" and isinstance(match.start, Claim) and match.start.taken
        if _sites(again) != _sites(match.state) if is_set_up else again != match.state:
            found.append(f"changed by writing it as {form}")
    if path.parent.name == "contest":
        recorded, written = json.loads(data), json.loads(export_match(match, "contest").text)
        scores = written["RScore"], written["BScore"]
        if scores != (recorded["RScore"], recorded["BScore"]) or not match.state.is_over:
            found.append(f"replays to {scores}")
        found += [
            f"{key} is written differently" for key in ("game", "winner") if written[key] != recorded[key]
        ]
    return found


def _sites(state: State) -> int | None:
    return state.taken if isinstance(state, Claim) else None


def main(cases: Path) -> int:
    everything = (path for game in ("flood", "claim") for path in sorted((cases / game).rglob("*")))
    results = {
        path: faults(path) for path in everything if path.is_file() and not path.name.endswith(_NOT_GAMES)
    }
    for path, found in results.items():
        for fault in found:
            print(f"{path}: {fault}")
    sound = [path for path, found in results.items() if not found]
    contests = sum(path.parent.name == "contest" for path in sound)
    print(
        f"{len(sound)} of {len(results)} files open; {contests} contest games replay to their recorded scores"
    )
    return 0 if results and len(sound) == len(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
