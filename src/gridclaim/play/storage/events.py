"""Events in the store. A server reads them once, and then keeps them in memory."""

from dataclasses import dataclass

from gridclaim.play.games.facts import Facts
from gridclaim.play.storage.rows import parse_facts
from gridclaim.play.storage.tables import Tables
from gridclaim.play.storage.writes import Write


def all_events(tables: Tables) -> list[str]:
    return [text for (text,) in tables.run("SELECT event FROM events ORDER BY rowid")]


def facts_of(tables: Tables, game_ids: list[str]) -> dict[str, tuple[Facts, float]]:
    """Of those games that exist, with when each was last played."""
    query = "SELECT facts, updated FROM games WHERE id = ?"
    return {
        game_id: (parse_facts(facts), at) for game_id in game_ids for facts, at in tables.run(query, game_id)
    }


@dataclass(frozen=True)
class SaveEvent(Write[None]):
    """Without a `text`, the event is deleted."""

    code: str
    text: str | None

    def apply(self, tables: Tables) -> None:
        if self.text is None:
            tables.run_on_file("DELETE FROM events WHERE code = ?", self.code)
        else:
            statement = "INSERT INTO events VALUES (?1, ?2) ON CONFLICT (code) DO UPDATE SET event = ?2"
            tables.run_on_file(statement, self.code, self.text)
