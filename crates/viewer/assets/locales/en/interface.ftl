# The shell, and what several features share.
group-time = Time
generation = Generation
population = Population
speed = Speed
speed-achieved = Actual speed
per-second = { $number } /s
paused-at-limit = Paused, because { $cause }
engine-gave-way = Switched to the automatic engine: { $cause }

group-view = View

group-tools = Tools
colours-are-states = Under this rule, colours always show the states.
not-while-guarded = Leave the challenge first.

group-edit = Editing
select-first = Select some cells first.
stamp = Stamp
cancel = Cancel

group-files = Files
cell-count = Cells: { $count }
refused = { $cause }
note = { $cause }

rule = Rule
scene-name = Name
text-too-long = This text is too long to edit here. All of it is kept.
text-clear = Clear the text

group-interface = Panels
menu = Menu
close = Close
panel = Show or hide the panel
commands = Find a command…
commands-hint = A command or a pattern's name
commands-none = Nothing has that name.

settings-unread = Could not read your settings: { $cause }
settings-unsaved = Could not save your settings: { $cause }

help = Help
or = or
help-manual = Open the manual
help-rules = The rules of Life
help-intro = Every cell has eight neighbours. In each generation, all the cells count their live neighbours at once.
help-other-rule = This board follows another rule, so its cells behave differently. The Rules tab shows which one.
rule-birth = An empty cell with exactly three is born.
rule-survival = A live cell with two or three lives on.
rule-loneliness = With fewer than two, it dies of loneliness.
rule-crowding = With more than three, it dies of crowding.
help-pointer = Mouse and touch
help-pointer-text = Drag to draw, or start on a live cell to erase. Drag with the right button to move, and turn the wheel to zoom. On a touch screen, one finger draws and two move and zoom.
help-pointer-touch = Touch
help-pointer-text-touch = Draw with one finger, or start on a live cell to erase. Move and zoom with two fingers.
about = About
about-game = The Game of Life, which John Conway invented in 1970, on an endless board.
about-credits = The library's cells, names and dates were checked in Stephen Silver's Life Lexicon. Other objects' names are from LifeWiki. HashLife is Bill Gosper's algorithm. Made with Bevy and egui, with Phosphor's icons.
about-licence = Free software, under the MIT or Apache 2.0 licence.

group-learn = Understanding
guide-full = A scene holds at most 5,000 annotations and 1,000 stops, and a text at most 1,000 characters

tabs-full = There is room for { $count } boards. Close one first.
tabs-only-one = There is only one board. Add another first.
tab-set-aside = That board is kept in Earlier boards.
untitled-board = Board { $number }
menu-boards = Boards
menu-places = View and time
menu-collection = Your files

just-now = Just now
minutes-ago = { $count } min ago
hours-ago = { $count } h ago
days-ago = { $count } days ago
catagolue-tip = Open this object's page on Catagolue, the census of soups that hobbyists share
menu-edit = Edit
menu-study = Study the board
panel-back = Back to the tabs
cell-cursor = Cell cursor
cell-cursor-help = The arrow keys move the cursor, and Enter clicks. To drag, hold Enter or press Shift+Enter.
board-state = Generation { $generation }. Population { $population }.
cell-cursor-at = x { $x }, y { $y }
cell-cursor-alive = x { $x }, y { $y }, alive
parts-full = A board holds at most 1,000 parts, within 10^15 cells of the origin.
challenge-parts-only = This level is built from the parts in its tray. Choose the Parts tool.
