# Why an attempt at a challenge fails.
loss-mistakes = Casillas que no coinciden: { $count }.
loss-died = En la generación { $generation } ya no quedaba ninguna célula.
loss-changed = La forma no aguantó.
loss-froze = El tablero dejó de cambiar.
loss-looped = El tablero se quedó en un bucle de { $period } generaciones.
loss-too-small = Se sostiene, pero necesita al menos { $cells } células.
loss-flew-away = Se fue volando.
loss-diagonal = Vuela, pero en diagonal.
loss-explosion = Una explosión no vale. Envía un solo viajero pequeño.
loss-settled = Se calmó en la generación { $generation }.
loss-too-late = Se acabó el tiempo en la generación { $generation }.
loss-fizzled = El electrón se apagó antes de llegar a la diana.
loss-mistimed = El electrón llegó en la generación { $generation }, no en la { $wanted }.
loss-leaked = Un electrón se coló hasta la cruz.
loss-limit = La partida se detuvo: { $limit }
loss-overgrown = El tablero creció a más de { $most } células.

# Why a puzzle cannot be played.
flaw-absent = la escena no plantea ningún reto
flaw-wide-area = la zona mide más de { $most } células de lado
flaw-sprawling = las células, la zona y la meta abarcan más de { $most } células de lado
flaw-off-board = la zona o la meta quedan fuera del tablero
flaw-budget = el número de células que se pueden añadir debe estar entre 1 y { $most }
flaw-many-given = hay más de { $most } células dadas
flaw-many-marked = la meta marca más de { $most } células
flaw-none-given = esta meta necesita alguna célula dada
flaw-none-marked = la meta no marca las células en que debe convertirse el tablero
flaw-lengthy = la meta dura más de { $most } generaciones
flaw-period = el periodo debe estar entre 1 y { $most }
flaw-wordy = el enunciado o la pista tienen más de { $most } caracteres
flaw-long-range = la regla mira a más de { $most } células de distancia
flaw-odd-generation = con esta regla, un reto tiene que empezar en una generación par
flaw-outside = su solución tiene células fuera de la zona
flaw-on-given = su solución tiene células encima de las dadas
flaw-over-budget = su solución tiene más células de las que se pueden añadir
flaw-unsolved = su solución no gana. { $loss }
flaw-misscored = su solución puntúa { $count }, pero el reto dice { $expected }
