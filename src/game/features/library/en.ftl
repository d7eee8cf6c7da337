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
gallery-rename = Rename
gallery-delete = Delete

tag-mine = My scenes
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
behaviour-light-speed = Moves 1 square every generation.
behaviour-spaceship-one = Moves 1 square every { $generations } generations.
behaviour-spaceship = Moves { $cells } squares every { $generations } generations.
behaviour-methuselah = Settles after { $generations } generations, with { $cells } cells.
behaviour-vanishes = Vanishes after { $generations } generations.
behaviour-gun = Fires for ever, in a cycle of { $generations } generations.
behaviour-puffer = Moves { $cells } squares every { $generations } generations, and leaves a trail.
behaviour-grows = Grows for ever.
