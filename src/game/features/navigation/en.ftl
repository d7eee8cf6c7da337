go-to-place = Go to x, y…
go-to-place-examples = 120, -45 or 1e9; 0
go-to-place-unread = Give two whole numbers, x and y.
go-to-place-ambiguous = That can be read in two ways. Put a semicolon between x and y.
go-to-place-too-far = The board ends at ±2^62.
confirm-go-to-place = Go

bookmarks = Bookmarks…
bookmarks-note = A bookmark keeps this place and zoom, and is saved with the scene.
bookmark-name = A name for this view
bookmark-add = Add
bookmark-added = Bookmarked “{ $name }”
bookmark-remove = Remove this bookmark

ruler = Ruler
ruler-hint = Drag from one cell to another to measure.
ruler-glider = Generations for a glider: { $count }
ruler-glider-aside = Generations for a glider: { $count }. Lanes off its path: { $lanes }
minimap = Map of a large pattern
