tab-lab = Laboratorio

engine = Motor
engine-at-work = En marcha
engine-memory = Memoria, con el historial
engine-about-auto = Mide su avance y alterna entre teselas, HashLife y StreamLife según cambia el patrón. Todos los motores dan las mismas células.
engine-about-tiles = Guarda las células en bits y calcula cientos con cada instrucción. Las teselas donde nada cambia duermen.
engine-about-hashlife = Recuerda el futuro de cada cuadrado que ha visto, así que los patrones regulares avanzan a saltos. Necesita un tablero infinito.
engine-about-streamlife = HashLife, con los flujos de planeadores que se cruzan sin tocarse guardados en capas separadas. Es el mejor para las máquinas que llevan su receta en una cinta de planeadores. Necesita un tablero infinito y dos estados.
engine-about-naive = Cuenta las vecinas de cada casilla en una copia de todo el tablero.
engine-about-in-place-states = No necesita copia: la célula que va a cambiar recibe un estado propio y una segunda pasada lo resuelve.
engine-about-in-place-bits = No necesita copia: un bit de cada célula es el presente y otro, el futuro.
engine-about-near-live = Guarda todo el tablero, pero solo mira las células vivas y sus vecinas.
engine-about-gridless = No guarda tablero, solo un conjunto de células vivas. Mira cada una y cada una de sus vecinas.
engine-about-gridless-once = Guarda un conjunto de células vivas y no mira ninguna casilla dos veces por generación.
engine-about-vlife = Cada casilla guarda su número de vecinas y solo se recorren los sectores donde algo cambió.
work = Sombrear las casillas que examina
work-none = Avanza una generación para ver dónde trabaja.
work-count = Casillas en el último paso

race-heading = Carrera
race = Correr la carrera
race-note = Cada motor avanza este tablero tantas generaciones, o un segundo como mucho.
race-agree = Motores que dieron las mismas células: { $count }
race-differ = Estos motores dieron otras células: { $engines }
race-none = Ningún motor pudo hacer avanzar este tablero.
race-time = Tiempo
race-cells = Casillas vistas
race-memory = Memoria
race-scale = Por generación. Cada línea vertical vale diez veces la anterior.
race-scale-memory = En el pico. Cada línea vertical vale diez veces la anterior.
race-some-stopped = Algunos motores no terminaron. Señala una fila para ver por qué.
race-out-of-time = se le acabó su segundo
race-stopped = Se detuvo tras { $count } { $count ->
    [one] generación
   *[other] generaciones
    }: { $cause }
