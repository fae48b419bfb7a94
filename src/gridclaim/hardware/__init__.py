"""Devices in and out. None of them may ever make the game wait."""
