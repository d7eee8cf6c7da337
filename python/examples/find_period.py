"""A script for the game: runs the board until it has its first shape again."""

import golly as g

MOST_GENERATIONS = 1000

if g.empty():
    g.exit("Draw something first.")
x, y, *_ = g.getrect()
shape = g.hash(g.getrect())
for period in range(1, MOST_GENERATIONS + 1):
    g.run(1)
    g.update()
    if g.empty():
        g.exit(f"It died after {period} generations.")
    if g.hash(g.getrect()) == shape:
        new_x, new_y, *_ = g.getrect()
        g.exit(f"Period {period}, moving by {new_x - x}, {new_y - y}.")
g.show(f"It did not come back in {MOST_GENERATIONS} generations.")
