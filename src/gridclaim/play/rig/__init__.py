"""A built cube: its config and its devices."""
