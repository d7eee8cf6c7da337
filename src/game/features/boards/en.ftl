soup = Random soup
clear = Clear the board

undo = Undo
redo = Redo
