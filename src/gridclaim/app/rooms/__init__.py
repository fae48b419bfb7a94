"""The people around a game or the cube, and what each may ask for."""
