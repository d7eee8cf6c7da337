zoom-in = Zoom in
zoom-out = Zoom out
fit = Show everything
follow = Follow the pattern
pan-left = Look left
pan-right = Look right
pan-up = Look up
pan-down = Look down

hand = Move the board
