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

puzzle-sidestep = Cambia de carril
puzzle-sidestep-task = El carril de Q va junto al del planeador. Dos giros opuestos lo pasan de un carril a otro.
puzzle-sidestep-hint = Gira el planeador hacia el otro carril. Donde su nuevo camino cruza ese carril, gíralo en sentido contrario.

puzzle-colour = Por un carril
puzzle-colour-task = Hay carriles de dos colores, como las casillas del ajedrez. Un Snark conserva el color del planeador, y un rebotador lo cambia. Llega a Q.
puzzle-colour-hint = Pongas donde pongas el Snark, su planeador falla por un carril o más. Usa el rebotador.

puzzle-too-soon = Mucho tráfico
puzzle-too-soon-task = Una pieza necesita recuperarse tras cada planeador: es su tiempo de repetición. Los de A llegan cada 40 generaciones. Llévalos todos a Q.
puzzle-too-soon-hint = Un Snark necesita 43 generaciones. Un parachoques también conserva el color, y solo necesita 36.

puzzle-detour = Ida y vuelta
puzzle-detour-task = Devuelve el planeador a Q, y que llegue justo a tiempo. Alejar una célula los dos Snarks de una media vuelta añade 8 generaciones.
puzzle-detour-hint = Haz la media vuelta con dos Snarks. Selecciona los dos y deslízalos por el carril hasta que el retardo sea el justo.

puzzle-find-a-way = Busca un camino
puzzle-find-a-way-task = La herramienta de ruta coloca los reflectores por ti. Arrastra una ruta del camino del planeador hasta Q, esquivando los bloques.
puzzle-find-a-way-hint = Elige Ruta, pulsa en el camino cerca de A y suelta sobre Q.

puzzle-split = Dos de uno
puzzle-split-task = Un divisor convierte un planeador en dos. Lleva uno a P y otro a Q.
puzzle-split-hint = Coloca el divisor de modo que uno de sus caminos acabe en P. Luego gira el otro planeador hacia Q.

puzzle-cross = Cruce de caminos
puzzle-cross-task = Los caminos pueden cruzarse si los planeadores pasan en momentos distintos. Lleva A a P y B a Q sin que choquen.
puzzle-cross-hint = A tiene que cambiar de carril de todos modos. Si lo hace antes del cruce, llega cuando B ya ha pasado.

puzzle-cancel = A, salvo que B
puzzle-cancel-task = Dos planeadores que se encuentran del modo justo desaparecen. Deja que A llegue a Q solo cuando no haya B.
puzzle-cancel-hint = Cruza B por el camino de A con un Snark. Cuando B viene solo, necesita un devorador al otro lado.

puzzle-glider-not = Algo de la nada
puzzle-glider-not-task = Una puerta NOT es un cañón cuyos planeadores derriba la entrada. Q debe recibir un planeador justo cuando A no envía ninguno.
puzzle-glider-not-hint = Suelta la puerta en el camino de A y muévela hasta que su camino acabe en Q. Voltéala si ese camino sale por el lado equivocado.

puzzle-glider-and = Los dos planeadores
puzzle-glider-and-task = Una puerta AND envía un planeador solo cuando recibe dos. Q debe recibir uno cuando llegan A y B a la vez.
puzzle-glider-and-hint = Los dos carriles encajan en las dos entradas de la puerta. Luego gira su salida hacia Q.

puzzle-glider-or = Cualquiera de los dos
puzzle-glider-or-task = Las entradas de una puerta deben llegar al compás, y una ruta hasta la puerta se encarga de ello. Q debe recibir un planeador cuando lo envía A, B o ambos.
puzzle-glider-or-hint = Pon la puerta OR en el camino de A, bastante después de donde lo cruza B, con su salida hacia Q. Luego arrastra una ruta de B a la entrada libre.

puzzle-first-wire = Tiende un cable
puzzle-first-wire-task = En WireWorld una señal es un electrón, que recorre un cable a una célula por generación. Une A con Q.
puzzle-first-wire-hint = Elige el cable, pulsa en A y suelta sobre Q.

puzzle-fork = Una bifurcación
puzzle-fork-task = Donde un cable se bifurca, el electrón toma las dos ramas. Lleva A tanto a P como a Q.
puzzle-fork-hint = Tiende un cable de A a P. Empieza el segundo sobre el primero.

puzzle-one-way = Sin vuelta atrás
puzzle-one-way-task = Un diodo deja pasar los electrones en un solo sentido. A debe llegar a P y a Q, pero B solo a Q.
puzzle-one-way-hint = Une A con P y B con Q. Luego une el cable de arriba con el de abajo a través de un diodo.

puzzle-long-wire = El camino largo
puzzle-long-wire-task = Cada célula de cable retrasa un electrón una generación. Haz que llegue a Q justo a tiempo.
puzzle-long-wire-hint = Arrastra un cable de A a Q. Serpentea tanto como lo pida el tiempo de Q.

puzzle-wire-or = Uno u otro
puzzle-wire-or-task = Una puerta OR une dos cables y no deja que nada retroceda. Q debe recibir un electrón cuando lo envía A, B o ambos.
puzzle-wire-or-hint = Coloca la puerta y tiende tres cables: uno a cada entrada y otro de su salida a Q.

puzzle-wire-and = Al compás
puzzle-wire-and-task = Q debe recibir un electrón solo cuando lo envían A y B. Deben llegar juntos a la puerta AND, así que conecta primero el más lento: el segundo cable se alarga para igualarlo.
puzzle-wire-and-hint = B está más lejos de la puerta. Conecta primero B y luego A. Si un cable llega pronto, arrástralo de nuevo.

puzzle-wire-not = Lo contrario
puzzle-wire-not-task = Una puerta AND-NOT deja pasar su primera entrada salvo que la segunda la bloquee. La entrada llamada 1 envía siempre un electrón: úsala para que Q sea lo contrario de A.
puzzle-wire-not-hint = Lleva 1 a la entrada de arriba, y deja que A la bloquee desde la de abajo.

puzzle-wire-xor = Pares o nones
puzzle-wire-xor-task = Una puerta XOR envía un electrón cuando recibe exactamente uno. Encadena dos para que Q reciba uno cuando el número de entradas activas sea impar.
puzzle-wire-xor-hint = Une A y B en una puerta. Une su salida y C en la otra, y conecta primero esa salida, que es más lenta.

puzzle-swap = Cambio de sitio
puzzle-swap-task = Los cables que se tocan comparten sus electrones, así que dos señales necesitan un cruce para cambiar de lado. Lleva A a P y B a Q.
puzzle-swap-hint = Lo que entra en el cruce por arriba sale por abajo.

puzzle-choose = Elige uno
puzzle-choose-task = Varias puertas juntas pueden elegir entre señales. Q debe seguir a A cuando S está apagada, y a B cuando está encendida.
puzzle-choose-hint = Bifurca S. Bloquea a A en una puerta AND-NOT y deja pasar a B por una AND. Una puerta OR une las dos.

puzzle-echo = Un caso después
puzzle-echo-task = Un cable largo recuerda. Los casos llegan cada 60 generaciones, y Q debe recibir cada electrón en el caso siguiente al suyo.
puzzle-echo-hint = Escribe un retardo entre 60 y 119, y luego arrastra el cable.

puzzle-remember = No olvides
puzzle-remember-task = Un cable de la salida de una puerta a su entrada mantiene un electrón dando una vuelta por caso. Desde que A envía uno, Q debe recibir uno cada vez.
puzzle-remember-hint = Lleva A a Q por una puerta OR. Luego bifurca la salida hasta la entrada libre: ese cable se alarga para durar un caso.

puzzle-latch = Activa y borra
puzzle-latch-task = Un biestable es una memoria que se puede borrar. S enciende Q, que sigue encendida hasta que R la apaga.
puzzle-latch-hint = Lleva S por una puerta OR y luego por una AND-NOT, donde R la bloquea. Por último, bifurca la salida hasta la puerta OR.

puzzle-toggle = Sí, no, sí
puzzle-toggle-task = Cada electrón de A debe cambiar Q: la enciende si estaba apagada, y la apaga si estaba encendida.
puzzle-toggle-hint = Haz un bucle que recuerde, con una puerta XOR. Así un segundo electrón anula el que da vueltas.

puzzle-counter = Cuenta hasta tres
puzzle-counter-task = Cuenta en binario los electrones de A: 1, 2, 3 y otra vez 0. Cada cifra es un interruptor, y los doses cambian cuando se apagan las unidades.
puzzle-counter-hint = Haz dos bucles XOR. A alimenta el primero. El segundo recibe A AND-NOT la salida del primero; voltea esa puerta y no hará falta cruzar cables.

puzzle-half-adder = Semisumador
puzzle-half-adder-task = Suma A y B en binario. Las unidades se encienden cuando lo está solo uno de los dos, y los doses, cuando lo están ambos. Tu máquina se convierte en una pieza.
puzzle-half-adder-hint = Las unidades son A XOR B. Los doses son A AND B, que es también A AND-NOT las unidades: así no se cruza ningún cable.

puzzle-full-adder = Sumador completo
puzzle-full-adder-task = Suma tres entradas con dos de tus semisumadores. Esta máquina también se convierte en una pieza.
puzzle-full-adder-hint = Suma A y B. Suma C a las unidades del resultado. Como mucho se enciende uno de los dos doses, así que una puerta OR puede unirlos.

puzzle-adder = La máquina de sumar
puzzle-adder-task = Suma dos números de 0 a 3 como lo harías en papel: primero las unidades, y luego los doses con lo que te llevas.
puzzle-adder-hint = Un semisumador toma las dos unidades. Su acarreo es la señal más lenta, así que conéctalo al sumador completo antes que los dos doses.
