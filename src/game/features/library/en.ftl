tab-library = Library

gallery-search = Search
gallery-all = All scenes
gallery-none-found = No scene matches. Try fewer words, or another group.
gallery-none-saved = The scenes that you save will appear here.
gallery-more-problems = Other files that cannot be read: { $count }
gallery-open = Open
gallery-open-tip = Replace the board with this scene. Undo brings yours back.
gallery-stamp = Stamp
gallery-stamp-tip = Add this pattern to the board, wherever you choose.
gallery-tour = Tour
gallery-rename = Rename
gallery-delete = Delete

tag-mine = My scenes
tag-tour = Tours
tag-spaceship = Spaceships
tag-oscillator = Oscillators
tag-gun = Guns
tag-methuselah = Methuselahs
tag-puffer = Puffers
tag-rake = Rakes
tag-infinite-growth = Infinite growth
tag-reflector = Reflectors
tag-eater = Eaters
tag-still-life = Still lifes
tag-other-rule = Other rules
tag-common = Common

behaviour-still = Never changes.
behaviour-oscillator = Repeats every { $generations } generations.
behaviour-spaceship = Moves { $cells } { $cells ->
    [one] square
   *[other] squares
    } { $generations ->
    [one] every generation
   *[other] every { $generations } generations
    }.
behaviour-methuselah = Settles after { $generations } generations, with { $cells } cells.
behaviour-vanishes = Vanishes after { $generations } { $generations ->
    [one] generation
   *[other] generations
    }.
behaviour-gun = Fires for ever, in a cycle of { $generations } generations.
behaviour-puffer = Moves { $cells } squares every { $generations } generations, and leaves a trail.
behaviour-grows = Grows for ever.

tag-part = Circuit parts
tag-conduit = Conduits
tag-collected = My collections
add-folder = Add a folder…
read-collections = Read the collections again
collection-none = Add a folder or a zip of pattern files to browse and search them here. Your files are never changed.
collection-forget = Take this folder out of the library. Its files stay where they are.
collection-remove = Remove the library's copy
collection-problems = Files that cannot be read: { $count }
collection-delete = Delete collection
gallery-group = Group
