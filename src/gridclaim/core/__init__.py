"""The rules of every game. Nothing here does I/O, reads a clock or uses global randomness."""
