dark = Light or dark theme
full-screen = Full screen

settings = Settings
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
scale-reduced = This window has room for { $size }, so that size is in use.
ghost-generations = Generations in a stamp's preview
memory-limit = Memory limit
link-base = Address for share links
link-base-blank = If this is blank, links point at { $address }

keys = Change the keys…
keys-default = Vivarium's keys
keys-golly = Golly's keys
keys-note = The keys for cut, copy, paste and cancel are fixed.
keys-search = Search the commands
keys-add = Add a key
keys-press = Press a key
keys-remove = Remove this key
keys-conflict = Shares a key with “{ $name }”

keys-own = My keys
when-settled = When a run settles
announce-settling = Tell me
pause-when-settled = Pause there
