"""The cube's computer player. It needs no compiled kernel, so it is ready at once."""

from gridclaim.engines.cube.player import LEVELS, CubePlayer

__all__ = ["LEVELS", "CubePlayer"]
