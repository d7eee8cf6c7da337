inspect = What is this?

tab-objects = Objects

inspect-note = With the eye tool, pick anything on the board to learn what it is, or to follow it.
identified-at = At generation { $generation }:
identify = Identify the board or selection
identify-board = Identify the board
identify-selection = Identify the selection
apgcode-tip = The apgcode, by which Catagolue knows this object. Press it to copy it.
object-follow = Follow
object-open = Open alone
object-gone = That object is gone.
no-object-here = Those cells are still changing. Only what repeats by itself has a name.

kind-empty = Nothing
kind-still-life = Still life
kind-oscillator = Oscillator
kind-spaceship = Spaceship
kind-unsettled = Not a single repeating object
kind-gun = Gun
kind-rake = Rake
kind-puffer = Puffer
kind-breeder = Breeder
does-grow = period { $period }, makes { $products }
does-breed = grows with the square of time
does-breed-named = a breeder, which grows with the square of time
makes-gliders = gliders
found-by = Found by { $who }.
found-in = Found in { $year }.
found-by-in = Found by { $who } in { $year }.
heat = Heat { $number }
volatility = volatility { $number }
heat-tip = Heat is how many cells change in a generation, on average. Volatility is the share of an oscillator's cells that ever change.
rotor = Rotor: { $count } cells that change
stator = Stator: { $count } that stay alive
rotor-tip = The map shows every cell that is ever alive.
does-nothing = no cell is alive
does-not-repeat = not back after { $count } generations
does-not-return = never comes back
becomes = At generation { $generation } it becomes: { $object }.
becomes-nothing = It dies out at generation { $generation }.
does-stay = still life
does-stay-unnamed = { $count } cells
does-oscillate = period { $period }
does-orthogonal = { $speed } orthogonal
does-diagonal = { $speed } diagonal
does-oblique = { $speed } oblique
moves = Moves { $way } every { $period } generations.
moves-each-generation = Moves { $way } every generation.
moves-left = { $count } left
moves-right = { $count } right
moves-up = { $count } up
moves-down = { $count } down
and = and

census = Census
take-census = Take a census
census-note = Runs the board until it settles, and counts what is left.
census-gave-up = The census { $cause }.
census-edited-later = That leaves out your edit at generation { $generation }.
census-so-far = At that generation it had these objects, and { $count } cells that were still changing.
census-empty = No cell is alive.
census-stale = The board has been changed since.
settled-at = Settled at generation { $generation }, with { $count } cells.
settled-already = Already settled at generation { $generation }, with { $count } cells.
died-out = Died out at generation { $generation }.

why = Show why cells live and die
why-note = Numbers count live neighbours. An outline marks a birth to come, and a disc a death. Point at a cell, or tap it with the eye tool, for the reason.
why-zoom-in = Zoom in to see the neighbour counts.
live-neighbours = { $count ->
    [0] no live neighbours
    [one] 1 live neighbour
   *[other] { $count } live neighbours
    }
why-born = This empty cell has { $neighbours }, so it will be born.
why-born-arranged = This empty cell has { $neighbours } in the right places, so it will be born.
why-survives = This cell has { $neighbours }, so it lives on.
why-survives-arranged = This cell has { $neighbours } in the right places, so it lives on.
why-empty = This cell has { $neighbours }. A birth needs { $needed }, so it stays empty.
why-empty-arranged = This cell has { $neighbours }, but not in the places that a birth needs, so it stays empty.
why-empty-always = No cell is ever born under this rule, so this one stays empty.
why-lonely = This cell has { $neighbours } and needs { $needed }, so it will die of loneliness.
why-crowded = This cell has { $neighbours } and needs { $needed }, so it will die of crowding.
why-dies = This cell has { $neighbours } and needs { $needed }, so it will die.
why-dies-arranged = This cell has { $neighbours }, but not in the places that it needs, so it will die.
why-dies-always = No cell survives under this rule, so this one will die.
why-note-inverted = Under this rule empty space can be alive, and the cells shown are those that differ from it. Numbers count live neighbours. An outline marks a cell that will appear, and a disc one that will vanish. Point at a cell, or tap it with the eye tool, for the reason.
why-inverted = Empty space is alive now, so the cells shown are the dead ones.
why-inverted-next = Empty space comes alive next, so the cells shown then will be the dead ones.
why-born-inverted = This dead cell has { $neighbours }, so it will be born.
why-born-arranged-inverted = This dead cell has { $neighbours } in the right places, so it will be born.
why-empty-inverted = This dead cell has { $neighbours }. A birth needs { $needed }, so it stays dead.
why-empty-arranged-inverted = This dead cell has { $neighbours }, but not in the places that a birth needs, so it stays dead.

loop-gif = GIF
loop-gif-tip = Save a GIF that loops perfectly
why-states-note = A dot shows the colour of the state that a cell takes next.
why-keeps-state = { $now }. With these neighbours, it stays so.
why-changes-state = Now: { $now }. Next: { $next }.

object-rules = Other rules
rule-range = In which rules does it work?
rule-range-totalistic = Rules that count neighbours
rule-range-isotropic = Rules that see their arrangement too
rule-range-least = From { $rule }
rule-range-greatest = To { $rule }
rule-range-copy = Copy this rule
rule-range-none = It works in none of them.
rule-range-unknown = This is not worked out for a huge pattern, a twisted board or a rule with B0.
rule-range-try = Open it in a random one
rule-range-trying = It works under { $rule } too.
rule-range-another = Try another
