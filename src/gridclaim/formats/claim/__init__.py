"""Dots and Boxes as text and as pictures."""
