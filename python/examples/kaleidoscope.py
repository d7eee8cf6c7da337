"""A script for the game: mirrors the selection, or the whole board, into four."""

import golly as g
from glife import flip, flip_x, flip_y, pattern, rect

area = rect(g.getselrect() or g.getrect())
if area.empty:
    g.exit("Draw something first.")
cells = pattern(g.getcells(area))
across, down = 2 * area.right + 1, 2 * area.bottom + 1
cells.put(across, 0, flip_x)
cells.put(0, down, flip_y)
cells.put(across, down, flip)
g.fit()
g.show(f"{g.getpop()} cells")
