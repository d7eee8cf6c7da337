# The challenges, by file name without its number.

puzzle-company = Hazles compañía
puzzle-company-task = Una célula sigue viva solo si dos o tres de las ocho casillas que la rodean están vivas. ¡Estas dos se sienten solas! Añade dos amigas para que nada cambie.
puzzle-company-hint = Haz un cuadradito. Así cada célula tiene tres vecinas.

puzzle-birth = Nace una célula
puzzle-birth-task = Una casilla vacía cobra vida cuando tiene justo tres vecinas vivas. Haz que aparezca una célula en la diana en un solo paso.
puzzle-birth-hint = Las casillas que se tocan por una esquina también son vecinas.

puzzle-crowd = Demasiada gente
puzzle-crowd-task = Una célula con cuatro vecinas o más muere. Agobia a este bloque hasta que el tablero quede vacío. ¿Puedes con una sola célula?
puzzle-crowd-hint = Prueba una casilla al lado del bloque, no en su esquina.

puzzle-predict = ¿Qué pasará?
puzzle-predict-task = Los puntos son las células que están vivas ahora. Rellena todas las casillas que estarán vivas un paso después.
puzzle-predict-hint = Las dos puntas solo tienen una vecina cada una. ¿Qué casillas vacías tocan los tres puntos?

puzzle-fortune = Bola de cristal
puzzle-fortune-task = Aquí va uno más difícil. Rellena todas las casillas que estarán vivas un paso después de los puntos.
puzzle-fortune-hint = Cuenta los puntos que rodean cada casilla. Las cuatro células siguen vivas y nacen tres más.

puzzle-heartbeat = Latido
puzzle-heartbeat-task = Dibuja una forma que cambie y enseguida vuelva a ser como era, una y otra vez. Usa las menos células que puedas.
puzzle-heartbeat-hint = Ya la conoces: es una línea recta y corta.

puzzle-statue = Estatua
puzzle-statue-task = Haz una figura quieta, una forma que nunca cambia, con cinco células justas.
puzzle-statue-hint = Pon cuatro células alrededor de una casilla vacía, como un rombo. Luego rellena una esquina.

puzzle-seed = Planta una colmena
puzzle-seed-task = Una colmena tiene seis células, pero tú solo tienes cuatro. Planta una semilla que crezca hasta llenar los aros.
puzzle-seed-hint = La semilla más sencilla es una línea recta.

puzzle-glider = Construye un planeador
puzzle-glider-task = Añade tres células a estas dos para hacer un planeador. Es la forma del dibujo, girada de otra manera.
puzzle-glider-hint = Termina la fila de abajo, sube una casilla en su extremo y pon la última célula en medio de la fila de arriba.

puzzle-bullseye = En la diana
puzzle-bullseye-task = Gira el planeador del dibujo para que vuele hasta la diana. Cuanto antes llegue, más estrellas ganas.
puzzle-bullseye-hint = Un planeador vuela hacia la esquina donde se juntan sus dos lados rectos.

puzzle-demolition = Demolición
puzzle-demolition-task = Destruye la colmena con solo dos células. ¡No dejes nada y date prisa!
puzzle-demolition-hint = Para ir más rápido, pon una célula dentro de la colmena.

puzzle-village = Salva el pueblo
puzzle-village-task = ¡Un planeador va directo al pueblo! Pon un bloque en su camino, de modo que solo queden las dos casas.
puzzle-village-hint = El planeador tiene que dar cerca de una esquina del bloque. Tres células en L se convierten en un bloque.

puzzle-queen = La guardia de la reina
puzzle-queen-task = La abeja reina deja una colmena en cada vuelta y luego choca con ella. Pon un bloque a la izquierda que se coma las colmenas, para que pueda ir y venir siempre.
puzzle-queen-hint = Pruébalo cerca del centro de la zona. Tres células en L se convierten en un bloque.

puzzle-eater = Hora de comer
puzzle-eater-task = El dibujo muestra un devorador. Gíralo para que su boca, la esquina de tres células, mire al planeador. Tiene que tragárselo y quedar como lo dibujaste.
puzzle-eater-hint = El planeador baja por la diagonal del marco. Pon la esquina de la boca en esa diagonal.

puzzle-garden = Jardín repleto
puzzle-garden-task = Llena el jardín con una figura quieta de al menos 12 células. Cuantas más quepan, mejor.
puzzle-garden-hint = Los bloques pueden estar a una casilla de distancia. Para el récord, cambia uno de cuatro bloques por un barco.

puzzle-fifteen = Quince pasos
puzzle-fifteen-task = Una línea recta del largo justo se convierte en algo que se repite cada 15 generaciones. Encuentra ese largo.
puzzle-fifteen-hint = Tiene más de ocho células.

puzzle-fish = Todo recto
puzzle-fish-task = La nave del dibujo vuela hacia la derecha. Termina la del tablero, que tiene que volar hacia la izquierda.
puzzle-fish-hint = Imagina el dibujo en un espejo. La L grande se termina con tres células sueltas.

puzzle-thousand = Mil generaciones
puzzle-thousand-task = Mantén el tablero animado 1000 generaciones con seis células o menos. La forma del dibujo lo consigue. ¿Puedes superarla?
puzzle-thousand-hint = Para el récord, busca una forma que se convierta en la del dibujo.

puzzle-farewell = La larga despedida
puzzle-farewell-task = Añade dos células para que el tablero viva al menos 40 generaciones y luego desaparezcan todas. Cuanto más aguante, mejor.
puzzle-farewell-hint = Haz una L pequeña con la célula suelta. Se convierte en un bloque, y el otro grupo choca con él.

puzzle-mend = Repara el cable
puzzle-mend-task = Esto es WireWorld, donde los electrones corren por cables. Tiende cable en el hueco para que el electrón llegue a la diana.
puzzle-mend-hint = Las células que solo se tocan por una esquina también están conectadas.

puzzle-delay = Justo a tiempo
puzzle-delay-task = Tiende un desvío para que el electrón llegue a la diana justo en la generación 16.
puzzle-delay-hint = Un electrón avanza una célula por generación y toma todos los atajos. Forma una S con 11 células de cable.

puzzle-diode = Sentido único
puzzle-diode-task = Deja pasar el electrón hasta la diana. El bucle devolverá electrones, y ninguno debe llegar a la cruz.
puzzle-diode-hint = El cable se enciende junto a una o dos cabezas, pero no junto a tres. El bucle tiene su propia puerta de sentido único: ¿hacia dónde mira?

puzzle-daily-mend = Arréglala
puzzle-daily-mend-task = Esta figura quieta ha perdido tres células. Devuélveselas para que nada cambie.
puzzle-daily-mend-hint = Busca células con menos de dos vecinas y casillas vacías con tres.

puzzle-daily-predict = Un paso adelante
puzzle-daily-predict-task = Los puntos están vivos ahora. Rellena cada casilla que estará viva un paso después.
puzzle-daily-predict-hint = Un punto sigue vivo con dos o tres vecinas, y una casilla vacía se llena con tres.

puzzle-daily-rewind = Un paso atrás
puzzle-daily-rewind-task = Añade dos células para que, un paso después, el tablero sea justo los anillos.
puzzle-daily-rewind-hint = Busca un anillo que se quedaría vacío. Una de tus células tiene que estar a su lado.

puzzle-daily-clear = Vacía el tablero
puzzle-daily-clear-task = Añade dos células para que no quede ninguna en tres pasos o menos.
puzzle-daily-clear-hint = Agobia a las células del centro y deja solas a las del borde.

# The levels that are played with parts.
puzzle-stop = Detén un planeador
puzzle-stop-task = Un planeador es una señal. Pon un devorador en su camino para que no se escape.
puzzle-stop-hint = Suelta el devorador en cualquier punto del camino dibujado. Encaja solo.

puzzle-turn = Dobla la esquina
puzzle-turn-task = Un Snark desvía un planeador en ángulo recto. Lleva el planeador de A a Q.
puzzle-turn-hint = Pon el Snark donde el camino de A cruza el carril que lleva a Q.

puzzle-mirror = Hacia el otro lado
puzzle-mirror-task = Un Snark gira a la derecha, y su reflejo, a la izquierda. Voltéalo para llevar el planeador a Q.
puzzle-mirror-hint = Pon el Snark donde se cruzan los dos carriles. Si el camino sale por el lado equivocado, voltéalo.
