"""What every front end shares: matches, saved games and the engine worker."""
