next-phase = Stamp's next phase
ghost = Preview the stamp's outcome
ghost-empty = Nothing is left here after { $count } generations.
stamp-tip = Click to place it. With Shift, keep stamping.
stamp-place = Place it where it is (Enter)
stamp-other-rule = This pattern was made for the rule { $rule }.
nothing-to-stamp = That pattern has no live cells.
open-instead = Open as a new board
