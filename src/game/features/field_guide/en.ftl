field-guide = Field guide
tab-guide = Guide
guide-common = Common in Life
guide-rarer = Rare in Life, rarest first
guide-other-rule = Under another rule
guide-count-of = Found: { $count } of { $all }
guide-count = Found: { $count }
guide-count-under = Found under { $rule }: { $count }
guide-unseen = Not seen yet
guide-hint = Draw it, let a board of your own settle, or hunt.
guide-still-life = Still life of { $count } cells
guide-oscillator = Oscillator of period { $count }
guide-spaceship = Spaceship of period { $count }
guide-growing = Grows for ever
guide-rule = Under { $rule }
guide-first-seen = First seen
guide-soup = Soup { $soup }
guide-soup-tip = Catagolue knows the soup by this name. Press it to copy it.
guide-board = A board of your own
guide-named-board = Your board “{ $name }”
guide-stamp = Stamp
guide-remove = Remove…
guide-remove-question = Remove this species from your guide? It comes back if you find it again.
guide-remove-all = Remove all…
guide-remove-all-question = Remove all { $count } species of this rule from your guide? Each comes back if you find it again.
guide-remove-confirm = Remove
guide-new = New in your field guide: { $names }
guide-open = Look
guide-failed = The field guide could not be kept: { $cause }.

rarity = 1 in { $count } { $count ->
    [one] soup
   *[other] soups
    }
rarity-common = { $count } in each soup
rarity-unseen = Unseen in a search of { $count } soups
rarity-tip = Rarity is counted in { $count } soups of Life that have no symmetry.
rare-find = A rare find!
replay = Replay
replay-tip = Open the soup or board that made it, and watch it form
replay-failed = That find cannot be played again.

hunt = Hunt
hunt-start = Hunt
hunt-stop = Stop
hunt-note = Objects that turn up on your own boards are entered here. A hunt tries thousands of random soups under the board's rule while you play.
hunt-no-symmetry = No symmetry
hunt-symmetry-tip = The symmetry of the soups, by Catagolue's names. Symmetric soups make larger objects.
hunt-progress = Soups under { $rule }: { $soups }, at { $rate }
hunt-new = New species: { $count }
hunt-unsettled = Soups that did not settle, and are not counted: { $count }
hunt-fruitless = The hunt has stopped. Under this rule soups leave cells that would stay in any shape, such as dead wire, and those are no species.
hunt-lost = The hunt has stopped, and its finds are kept: { $cause }
