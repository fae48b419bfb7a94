"""The cube in real time: its loop, its settings, and the devices around it."""
