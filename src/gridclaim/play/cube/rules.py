"""How to play the cube, in words."""

NAME, TITLE = "cube", "Cube"
PITCH = "Enclose land, in real time"
RULES = (
    "Two players run over the lit sides of a cube. Leave your land to draw a trail, and get back to capture all "
    "that it encloses.",
    "You crash if your opponent crosses your trail, if you cross it yourself, or if you collide away from your "
    "land.",
    "Own more than half of the cube, or the most when time is up, to win. Steer with W A S D or the arrow keys.",
)
