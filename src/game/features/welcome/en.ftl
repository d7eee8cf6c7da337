hint = Drag on the board to draw. Space pauses, the wheel zooms, and ? explains.
hint-touch = Draw with one finger. Move and zoom with two.
welcome = This is the Game of Life: each cell lives or dies by how many neighbours it has, and all of this follows.
welcome-learn = Learn
welcome-play = Just play
