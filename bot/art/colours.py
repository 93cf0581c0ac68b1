"""The colours of every picture."""

NIGHT = "#1a1d24"
SLATE = "#3a404d"
MIST = "#b9c0cc"
WHITE = "#ffffff"
BLACK = "#101014"
RED = "#dc1428"
GOLD = "#ffd23c"
WOOD = "#7a4a26"
FELT = "#11603f"
CHALK = "#58a583"
WINE = "#962038"
BLUE = "#1f6fe0"
ORANGE = "#ffa030"
PURPLE = "#7a35b8"

# Each side's colour, and the ink that reads on it.
SIDES = ((BLUE, WHITE), (ORANGE, BLACK), (PURPLE, WHITE))
