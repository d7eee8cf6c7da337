## Time

group-time = Time
play-pause = Play or pause
step = One generation forward
step-back = One generation back
reset = Back to the start
faster = Faster
slower = Slower
go-to = Go to generation…
go-to-examples = 1000, 1e12 or 2^40
confirm-go = Go
travelling = On the way
generation = Generation
population = Population
speed = Speed
speed-achieved = Actual speed
speed-fastest = Flat out
speed-unit = Generations a second
per-second = { $number } /s
timeline-tip = Drag to rewind: generation { $generation }
paused-at-limit = Paused, because { $cause }
engine-gave-way = Switched to the automatic engine: { $cause }

## The view

group-view = View
zoom-in = Zoom in
zoom-out = Zoom out
fit = Show everything
follow = Follow the pattern
pan-left = Look left
pan-right = Look right
pan-up = Look up
pan-down = Look down
next-colours = Next colour mode
grid = Show or hide the grid
dark = Light or dark theme
full-screen = Full screen
colours = Colour cells by
colours-plain = Plain
colours-age = Age
colours-changes = Changes
colours-trails = Trails

## Tools

group-tools = Tools
pencil = Pencil
eraser = Eraser
line = Line
rectangle = Rectangle
select = Select
inspect = What is this?
hand = Move the board
soup = Random soup
clear = Clear the board
brush = Brush size and symmetry
brush-size = Brush size
symmetry = Symmetry
symmetry-none = None
symmetry-left-right = Left and right
symmetry-top-bottom = Top and bottom
symmetry-both = Both mirrors
symmetry-half = Half turn
symmetry-quarter = Quarter turn
symmetry-all = Kaleidoscope
zoom-in-to-draw = That stroke is too long. Zoom in to draw.
not-while-guarded = Leave the challenge first.

## Editing

group-edit = Editing
undo = Undo
redo = Redo
cut = Cut
copy = Copy
paste = Paste
paste-here = Paste a pattern or a link here
copied = Copied
select-all = Select all
select-first = Select some cells first.
selection-outrun = The selected cells were here at generation { $generation }, and have changed since.
go-to-selection = Go to that generation
delete = Clear the selection
clear-outside = Clear outside the selection
fill = Fill at random…
confirm-fill = Fill
density = Density
seed = Seed
seed-note = The same seed always gives the same cells.
turn-right = Turn right
turn-left = Turn left
flip-x = Flip left to right
flip-y = Flip top to bottom
nudge-left = Nudge left
nudge-right = Nudge right
nudge-up = Nudge up
nudge-down = Nudge down
next-phase = Stamp's next phase
ghost = Preview the stamp's outcome
ghost-empty = Nothing is left here after { $count } generations.
stamp = Stamp
stamp-tip = Click to place it. With Shift, keep stamping.
stamp-other-rule = This pattern was made for the rule { $rule }.
nothing-to-stamp = That pattern has no live cells.
open-instead = Open as a new board
cancel = Cancel

## Scenes and files

group-files = Files
save = Save scene…
save-selection = Save selection as a scene…
confirm-save = Save
saved = Saved “{ $name }”
save-failed = Could not save: { $cause }
keep-as-file = Keep it as a file
rename = Rename
overwrite = Replace scene
overwrite-question = You already have a scene named “{ $name }”. Replace it?
confirm-overwrite = Replace
delete-scene = Delete scene
delete-question = Delete “{ $name }” for good?
confirm-delete = Delete
deleted = Deleted “{ $name }”
open-file = Open a file…
opening = Opening
writing = Writing
open-failed = Could not open: { $cause }
two-readings = This could be a board of 0s and 1s, or a list of cells.
other-reading = Read it the other way
export = Export a file…
export-ron = Vivarium scene: keeps everything
export-rle = RLE: for Golly and forums
export-macrocell = Macrocell: for huge patterns
export-plaintext = Plaintext: dots and Os
export-life106 = Life 1.06: a list of cells
export-board = JSON: rows of 0s and 1s
copy-link = Copy link
link-copied = Link copied. It holds the board as it is now.
link-copied-local = Link copied. It opens when pasted into Vivarium. For a link that a browser opens, give the site's address in Settings.
recover = Earlier boards…
recover-note = These were on the board when a file or link was opened.
recover-none = When you open a file or link, the board that it replaces is kept here.
untitled = Untitled
cell-count = Cells: { $count }
autosave-unread = Could not bring back your last board: { $cause }
autosave-failed = Your board is not being saved: { $cause }
refused = { $cause }
note = { $cause }

## The Scene tab

statistics = Statistics
size = Size
top-left = Top left
births-deaths = Births and deaths
since-generation = Since generation { $generation }
rule = Rule
pointer = Pointer
about-scene = About this scene
scene-name = Name
scene-author = Author
scene-description = Comments

## The interface

group-interface = Panels
menu = Menu
close = Close
panel = Show or hide the panel
tab-library = Library
tab-challenges = Challenges
tab-objects = Objects
tab-scene = Scene
tab-rules = Rules
tab-lab = Engine lab
commands = Find a command…
commands-hint = A command or a pattern's name
commands-none = Nothing has that name.
hint = Drag on the board to draw. Space pauses, the wheel zooms, and ? explains.
hint-touch = Draw with one finger. Move and zoom with two.

## Settings

settings = Settings
settings-unread = Could not read your settings: { $cause }
settings-unsaved = Could not save your settings: { $cause }
language = Language
language-system = Automatic
language-en = English
language-es = Español
appearance = Appearance
theme-dark = Dark
theme-light = Light
palette-moss = Moss
palette-ember = Ember
palette-orchid = Orchid
palette-beacon = Colour-blind safe
show-grid = Show the grid
reduced-motion = Reduce motion and flashing
interface-scale = Interface size
ghost-generations = Generations in a stamp's preview
memory-limit = Memory limit
link-base = Address for share links

## Help

help = Help
or = or
help-rules = The rules of Life
help-intro = Every cell has eight neighbours. In each generation, all the cells count their live neighbours at once.
rule-birth = An empty cell with exactly three is born.
rule-survival = A live cell with two or three lives on.
rule-loneliness = With fewer than two, it dies of loneliness.
rule-crowding = With more than three, it dies of crowding.
help-pointer = Mouse and touch
help-pointer-text = Drag to draw, or start on a live cell to erase. Drag with the right button to move, and turn the wheel to zoom. On a touch screen, one finger draws and two move and zoom.
about = About
about-game = The Game of Life, which John Conway invented in 1970, on an endless board.
about-credits = The library's cells, names and dates were checked in Stephen Silver's Life Lexicon. HashLife is Bill Gosper's algorithm. Made with Bevy and egui, with Phosphor's icons.
about-licence = Free software, under the MIT or Apache 2.0 licence.
