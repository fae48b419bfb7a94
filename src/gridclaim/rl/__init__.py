"""Environments for reinforcement learning. docs/reinforcement-learning.md describes them."""

from gridclaim.extras import require_extra

for _library in ("gymnasium", "pettingzoo"):
    require_extra(_library, "rl", "gridclaim.rl")

import gymnasium  # noqa: E402
import pettingzoo  # noqa: E402

from gridclaim.rl.batched import BoxesBatch, DotsBatch, Transitions  # noqa: E402
from gridclaim.rl.claim import BoxesEnv, DotsEnv  # noqa: E402
from gridclaim.rl.cube import CubeEnv  # noqa: E402
from gridclaim.rl.flood import FloodEnv  # noqa: E402
from gridclaim.rl.observing import observe  # noqa: E402
from gridclaim.rl.versus import BoxesVersusEnv, DotsVersusEnv  # noqa: E402

gymnasium.register("gridclaim/Flood-v0", entry_point="gridclaim.rl:FloodEnv")
gymnasium.register("gridclaim/DotsVersus-v0", entry_point="gridclaim.rl:DotsVersusEnv")
gymnasium.register("gridclaim/BoxesVersus-v0", entry_point="gridclaim.rl:BoxesVersusEnv")
pettingzoo.register("aec", "gridclaim/Dots-v0", entry_point=DotsEnv)
pettingzoo.register("aec", "gridclaim/Boxes-v0", entry_point=BoxesEnv)
pettingzoo.register("parallel", "gridclaim/Cube-v0", entry_point=CubeEnv)

__all__ = [
    "BoxesBatch",
    "BoxesEnv",
    "BoxesVersusEnv",
    "CubeEnv",
    "DotsBatch",
    "DotsEnv",
    "DotsVersusEnv",
    "FloodEnv",
    "Transitions",
    "observe",
]
