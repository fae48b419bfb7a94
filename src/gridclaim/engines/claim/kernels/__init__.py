"""The compiled loops. They have a folder of their own because a change to any file in it recompiles all."""
