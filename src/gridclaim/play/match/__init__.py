"""A game from its start to its ending, and its record. It needs only the standard library."""
