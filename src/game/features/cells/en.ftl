next-colours = Next colour mode
grid = Show or hide the grid
plain-look = Plain look
