next-colours = Next colour mode
grid = Show or hide the grid
