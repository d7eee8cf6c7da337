soup = Sopa al azar
clear = Vaciar el tablero

undo = Deshacer
redo = Rehacer
