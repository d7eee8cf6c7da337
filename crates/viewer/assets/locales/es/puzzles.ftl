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
puzzle-glider-task = Añade tres células a estas dos para hacer una forma que camine por el tablero.
puzzle-glider-hint = Termina la fila de abajo, sube una casilla en su extremo y pon la última célula en medio de la fila de arriba.

puzzle-bullseye = En la diana
puzzle-bullseye-task = Envía un planeador hasta la diana. Cuanto antes llegue, más estrellas ganas.
puzzle-bullseye-hint = Un planeador vuela hacia la esquina donde se juntan sus dos lados rectos.

puzzle-demolition = Demolición
puzzle-demolition-task = Destruye la colmena con solo dos células. ¡No dejes nada y date prisa!
puzzle-demolition-hint = Para ir más rápido, pon una célula dentro de la colmena.

puzzle-village = Salva el pueblo
puzzle-village-task = ¡Un planeador va directo al pueblo! Detenlo de modo que solo queden las dos casas.
puzzle-village-hint = Un bloque bien puesto se lleva al planeador por delante. Tres células en L se convierten en un bloque.

puzzle-queen = La guardia de la reina
puzzle-queen-task = La abeja reina deja una colmena en cada vuelta y luego choca con ella. Pon un guardia a la izquierda para que pueda ir y venir siempre.
puzzle-queen-hint = Un bloque se come las colmenas sin hacerse daño. Pruébalo cerca del centro de la zona.

puzzle-eater = Hora de comer
puzzle-eater-task = Construye un devorador: una forma que se trague el planeador y quede justo como la dibujaste.
puzzle-eater-hint = Busca el Devorador 1 en la biblioteca. Su esquina de tres células es la boca y tiene que mirar al planeador.

puzzle-garden = Jardín repleto
puzzle-garden-task = Llena el jardín con una figura quieta de al menos 12 células. Cuantas más quepan, mejor.
puzzle-garden-hint = Los bloques pueden estar a una casilla de distancia. Para el récord, cambia uno de cuatro bloques por un barco.

puzzle-fifteen = Quince pasos
puzzle-fifteen-task = Haz crecer algo que se repita cada 15 generaciones.
puzzle-fifteen-hint = Prueba líneas rectas de distintos largos.

puzzle-fish = Todo recto
puzzle-fish-task = Los planeadores vuelan en diagonal. Construye una nave que cruce el tablero en línea recta.
puzzle-fish-hint = Empieza con una L grande, de cuatro células de largo y tres de alto. Se termina con tres células sueltas.

puzzle-thousand = Mil generaciones
puzzle-thousand-task = Haz que seis células o menos mantengan el tablero animado 1000 generaciones. Parpadear o planear no cuenta.
puzzle-thousand-hint = Lo consigue una forma de cinco células pegadas. Para el récord, busca otra que se convierta en ella.

puzzle-farewell = La larga despedida
puzzle-farewell-task = Siete células deben vivir al menos 40 generaciones y luego desaparecer todas. Cuanto más aguanten, mejor.
puzzle-farewell-hint = Usa dos grupos pequeños. Uno forma un bloque y el otro choca con él.

puzzle-mend = Repara el cable
puzzle-mend-task = Esto es WireWorld, donde los electrones corren por cables. Tiende cable en el hueco para que el electrón llegue a la diana.
puzzle-mend-hint = Las células que solo se tocan por una esquina también están conectadas.

puzzle-delay = Justo a tiempo
puzzle-delay-task = Tiende un desvío para que el electrón llegue a la diana justo en la generación 16.
puzzle-delay-hint = Un electrón avanza una célula por generación y toma todos los atajos. Forma una S con 11 células de cable.

puzzle-diode = Sentido único
puzzle-diode-task = Deja pasar el electrón hasta la diana. El bucle devolverá electrones, y ninguno debe llegar a la cruz.
puzzle-diode-hint = El cable se enciende junto a una o dos cabezas, pero no junto a tres. El bucle tiene su propia puerta de sentido único: ¿hacia dónde mira?
