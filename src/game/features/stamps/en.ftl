next-phase = Stamp's next phase
ghost = Preview the stamp's outcome
ghost-empty = Nothing is left here after { $count } { $count ->
    [one] generation
   *[other] generations
    }.
stamp-tip = Click to place it. With Shift, keep stamping.
stamp-place = Place it where it is (Enter)
stamp-other-rule = This pattern was made for the rule { $rule }.
nothing-to-stamp = That pattern has no live cells.
open-instead = Open as a new board

paste-mode = Next paste mode
paste-or = Or
paste-xor = Xor
paste-and = And
paste-copy = Copy
paste-or-note = Or: a stamp adds its cells.
paste-xor-note = Xor: a stamp flips the cells under its own.
paste-and-note = And: in a stamp's box, only cells that both have stay.
paste-copy-note = Copy: a stamp replaces all that is in its box.

paste-modes = Paste modes: or, xor, and, copy
