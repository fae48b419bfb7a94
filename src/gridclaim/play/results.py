"""Going back into a game that was won or lost leaves a copy in the history, so that its result stands."""

import contextlib
import hashlib
from typing import Any, NamedTuple

from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.match.match import Match
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store
from gridclaim.play.summary import is_lost


class Result(NamedTuple):
    """A game as it stood when it was decided, and the id that its copy gets."""

    id: str
    record: JsonObject

    @classmethod
    def of(cls, match: Match[Any]) -> "Result | None":
        copy_id = result_id(match)
        return cls(copy_id, match.to_record()) if copy_id else None

    def keep(self, store: Store) -> None:
        with contextlib.suppress(StoreError):  # The game's own save gives the warning.
            store.save(Match.from_record(self.record | {"id": self.id}))


def result_id(match: Match[Any]) -> str | None:
    """The same for a game decided by the same moves. Those played past the limit decide nothing."""
    if not (match.state.is_over or is_lost(match)):
        return None
    deciding = match.moves[: match.challenge.limit if match.challenge else None]
    return hashlib.sha256(" ".join((match.id, *deciding)).encode()).hexdigest()[:24]


def restore_result(match: Match[Any], copy_id: str, store: Store) -> bool:
    """If the game has reached this result before, it stands as it did then: looking back was no help to it."""
    try:
        kept, revision = store.load(copy_id)
    except StoreError:
        return False
    if revision:
        return False  # The copy was opened and played on, so it is a game of its own.
    match.is_practice, match.clock = kept.is_practice, kept.clock
    if match.challenge and kept.challenge:
        match.challenge.helps = kept.challenge.helps
    return True
