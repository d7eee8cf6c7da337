clear = Clear the board
board-cleared = The board was cleared.
board-lost-to-soup = A random soup replaced the board.
cells-cut-off = Cells beyond the new edges were removed: { $count }

undo = Undo
redo = Redo
