"""Cube state to RGB frames, and frames to the bytes of an LED strip. No I/O."""
