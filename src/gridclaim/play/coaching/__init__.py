"""What the engines tell a player: hints, reviews and lessons."""
