new-board = New board
duplicate-board = Copy this board to a new tab
next-board = Next board
previous-board = Previous board
close-board = Close this board
side-by-side = Two boards side by side
show-differences = Show where two boards differ
compare-with = The board to compare with
compare-swap = Edit the other board
only-in = Only in { $name }: { $count }

compare-generation = At generation { $generation }
compare-catching-up = Catching up: generation { $generation }
compare-match = Go to the same generation
