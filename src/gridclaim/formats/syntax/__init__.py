"""Bytes, lines, cells, JSON and TOML. Nothing here knows a game's rules."""
