"""The cube: two players draw trails and enclose land, in real time."""

from gridclaim.core.cube.logic import GameLogic, Pixel
from gridclaim.core.cube.rules import Cube
from gridclaim.core.cube.setup import CubeSetup, Player
from gridclaim.core.cube.surface import Direction, Side

__all__ = ["Cube", "CubeSetup", "Direction", "GameLogic", "Pixel", "Player", "Side"]
