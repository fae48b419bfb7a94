"""The first release's tables."""

import sqlite3

_TABLES = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, is_over INTEGER NOT NULL, revision INTEGER NOT NULL,
        updated REAL NOT NULL, summary TEXT NOT NULL, record TEXT NOT NULL
    )""",
    "CREATE TABLE rooms (id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, room TEXT NOT NULL)",
    "CREATE TABLE cube (id INTEGER PRIMARY KEY CHECK (id = 1), game TEXT NOT NULL)",
    "CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


def migrate(database: sqlite3.Connection) -> None:
    for statement in _TABLES:
        database.execute(statement)
