field-guide = Guía de campo
tab-guide = Guía
guide-common = Comunes en la Vida
guide-rarer = Raras en la Vida, de más a menos
guide-other-rule = Con otra regla
guide-count-of = Encontradas: { $count } de { $all }
guide-count = Encontradas: { $count }
guide-count-under = Encontradas con { $rule }: { $count }
guide-unseen = Aún sin ver
guide-hint = Dibújala, deja que un tablero tuyo se estabilice o sal a buscar.
guide-still-life = Vida estática de { $count } células
guide-oscillator = Oscilador de periodo { $count }
guide-spaceship = Nave de periodo { $count }
guide-growing = Crece sin fin
guide-rule = Con la regla { $rule }
guide-first-seen = Primera vez
guide-soup = Sopa { $soup }
guide-soup-tip = Catagolue conoce la sopa por este nombre. Púlsalo para copiarlo.
guide-board = Un tablero tuyo
guide-named-board = Tu tablero «{ $name }»
guide-stamp = Estampar
guide-remove = Quitar…
guide-remove-question = ¿Quitar esta especie de tu guía? Volverá si la encuentras otra vez.
guide-remove-all = Quitar todas…
guide-remove-all-question = ¿Quitar de tu guía las { $count } especies de esta regla? Cada una volverá si la encuentras otra vez.
guide-remove-confirm = Quitar
guide-new = Nuevo en tu guía de campo: { $names }
guide-open = Ver
guide-failed = No se pudo guardar la guía de campo: { $cause }.

rarity = 1 de cada { $count } { $count ->
    [one] sopa
   *[other] sopas
    }
rarity-common = { $count } en cada sopa
rarity-unseen = No salió en una búsqueda de { $count } sopas
rarity-tip = La rareza se cuenta en { $count } sopas de la Vida sin simetría.
rare-find = ¡Un hallazgo raro!
replay = Repetir
replay-tip = Abrir la sopa o el tablero que la creó y ver cómo se forma
replay-failed = Ese hallazgo no se puede repetir.

hunt = Buscar especies
hunt-start = Buscar
hunt-stop = Parar
hunt-note = Aquí se anotan los objetos que aparecen en tus tableros. Una búsqueda prueba miles de sopas al azar con la regla del tablero mientras juegas.
hunt-no-symmetry = Sin simetría
hunt-symmetry-tip = La simetría de las sopas, con los nombres de Catagolue. Las sopas simétricas crean objetos más grandes.
hunt-progress = Sopas con { $rule }: { $soups }, a { $rate }
hunt-new = Especies nuevas: { $count }
hunt-unsettled = Sopas que no se estabilizaron y no se cuentan: { $count }
hunt-fruitless = La búsqueda se ha detenido. Con esta regla las sopas dejan células que se quedarían en cualquier forma, como el cable sin corriente, y eso no son especies.
hunt-lost = La búsqueda se ha detenido, y sus hallazgos se conservan: { $cause }
