"""A script for the game: writes your words on a new board."""

import golly as g
from glife.text import make_text

words = g.getstring("What shall I write?", "Hello, Life")
make_text(words, "mono").display(words)
g.show(f"{g.getpop()} cells")
