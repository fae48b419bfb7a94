"""The search for Dots and Boxes."""
