"""The Flood-It solver. docs/flood-solver.md explains the method."""
