"""Flood-It's boards as text and as pictures."""
