"""A script for the game: puts a glider wherever you click, until you press Enter."""

import time

import golly as g

glider = g.parse("bo$2bo$3o!", -1, -1)
g.show("Click to add a glider. Enter finishes.")
while not (event := g.getevent()).startswith("key return"):
    if event.startswith("click"):
        x, y = event.split()[1:3]
        g.putcells(glider, int(x), int(y))
        g.update()
    time.sleep(0.01)
g.show("")
