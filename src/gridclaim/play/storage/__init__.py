"""Saved games and results, in SQLite."""
