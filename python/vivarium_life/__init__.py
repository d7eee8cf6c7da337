"""Conway's Game of Life, and the rules like it."""
