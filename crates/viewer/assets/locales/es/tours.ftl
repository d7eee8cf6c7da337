# The built-in tours. Their names and descriptions are in patterns.ftl.

# Labels, by their English words.
tour-label-1-neighbour = 1 vecina
tour-label-2-neighbours = 2 vecinas
tour-label-3-gliders = 3 planeadores
tour-label-3-neighbours = 3 vecinas
tour-label-4-neighbours = 4 vecinas
tour-label-backwards-diode = Diodo al revés
tour-label-beacon = Faro
tour-label-beehive = Colmena
tour-label-bite = Mordisco
tour-label-blinker = Parpadeador
tour-label-block = Bloque
tour-label-boat = Bote
tour-label-born = Nació
tour-label-clock = Reloj
tour-label-cloud = Nube
tour-label-copperhead = Cabeza de cobre
tour-label-dart = Dardo
tour-label-died = Murió
tour-label-diode = Diodo
tour-label-eater = Devorador
tour-label-finish = Meta
tour-label-fork = Bifurcación
tour-label-gap = Hueco
tour-label-glider = Planeador
tour-label-gun = Cañón
tour-label-head = Cabeza
tour-label-input = Entrada
tour-label-knock = Golpe
tour-label-lightweight = Nave ligera
tour-label-lived-on = Siguió viva
tour-label-loaf = Hogaza
tour-label-loafer = Holgazán
tour-label-mirror = Espejo
tour-label-nothing = Nada
tour-label-one-square = Una casilla
tour-label-output = Salida
tour-label-output-0 = Salida = 0
tour-label-output-1 = Salida = 1
tour-label-pentadecathlon = Pentadecatlón
tour-label-pulsar = Púlsar
tour-label-queen-bee = Abeja reina
tour-label-r-pentomino = R-pentominó
tour-label-start = Salida
tour-label-tail = Cola
tour-label-the-eater-was-here = Aquí estaba el devorador
tour-label-toad = Sapo
tour-label-wire = Cable
tour-label-worth-1 = Vale 1
tour-label-worth-2 = Vale 2
tour-label-wrong-lane = Carril equivocado

tour-rules-stop-1 = Cada casilla es una célula, y las de color están vivas. Las ocho células que tocan a una célula son sus vecinas.
tour-rules-stop-2 = La célula del centro solo tiene una vecina viva. Una célula con menos de dos se siente sola y muere.
tour-rules-stop-3 = Esta célula tiene dos vecinas vivas. Una célula con dos o tres sigue viva.
tour-rules-stop-4 = Esta célula tiene cuatro vecinas vivas. Una célula con más de tres está demasiado apretada y muere.
tour-rules-stop-5 = Esta casilla está vacía y tiene tres vecinas vivas. Con tres justas, nace una célula nueva.
tour-rules-stop-6 = Todas las células siguen las reglas en el mismo instante. Eso es un paso, y se llama generación.
tour-rules-stop-7 = Ahora las mismas reglas se repiten una y otra vez. Tres grupos ya no están, pero uno crece hasta formar cuatro líneas que parpadean.

tour-glider-stop-1 = Estas cinco células son un planeador. Recuerda su forma, porque va a cambiar.
tour-glider-stop-2 = Dos células han muerto y dos han nacido. Ninguna se ha movido, pero la forma es otra.
tour-glider-stop-3 = Tras dos pasos se parece a la primera forma vista en un espejo. Sigue teniendo cinco células.
tour-glider-stop-4 = Otra vez mueren dos células y nacen dos. El planeador se va saliendo de su caja.
tour-glider-stop-5 = ¡Tras cuatro pasos vuelve la primera forma! Está una casilla a la derecha y una más abajo.
tour-glider-stop-6 = Los mismos cuatro pasos se repiten sin parar. En 40 generaciones, el planeador ha avanzado diez casillas.
tour-glider-stop-7 = Si nada se le pone delante, sigue volando para siempre.

tour-oscillators-stop-1 = En estas formas, cada célula viva tiene dos o tres vecinas vivas. Ninguna casilla vacía tiene tres justas.
tour-oscillators-stop-2 = Por eso, diez generaciones después, nada ha muerto y nada ha nacido. Estas formas se llaman figuras quietas.
tour-oscillators-stop-3 = Estas tres cambian, pero vuelven cada dos generaciones. Las formas que vuelven se llaman osciladores.
tour-oscillators-stop-4 = El púlsar vuelve cada tres generaciones. Decimos que su periodo es 3.
tour-oscillators-stop-5 = El pentadecatlón tiene periodo 15. ¡Cuenta con él!
tour-oscillators-stop-6 = Aquí están las nueve. Cada 30 generaciones, todo el tablero vuelve a verse igual.

tour-race-stop-1 = Una nave es una forma que vuelve a aparecer en otro sitio. Estas cuatro van a correr 60 casillas.
tour-race-stop-2 = Tras 60 generaciones, la nave ligera va por la mitad. Avanza dos casillas cada cuatro generaciones.
tour-race-stop-3 = ¡La nave ligera gana, en 120 generaciones! El dardo ha recorrido 40 casillas.
tour-race-stop-4 = El dardo llega segundo. Avanza una casilla cada tres generaciones.
tour-race-stop-5 = El holgazán llega tercero. Necesita siete generaciones para cada casilla.
tour-race-stop-6 = ¡Por fin, la cabeza de cobre! Necesita diez generaciones para cada casilla, así que ha tardado 600.

tour-gun-stop-1 = Este cañón tiene cuatro piezas. Dos formas llamadas abejas reina van y vienen entre dos bloques.
tour-gun-stop-2 = Las abejas se han encontrado en el centro. Al separarse, dejan atrás una nube de células.
tour-gun-stop-3 = ¡Mira! La nube se ha convertido en un planeador.
tour-gun-stop-4 = Cada abeja da la vuelta junto a un bloque, que recibe un golpe y se repara solo. Sin los bloques, el cañón se rompería.
tour-gun-stop-5 = Tras 30 generaciones, el cañón está igual que al principio. Pero ahora hay también un planeador.
tour-gun-stop-6 = Así que hace lo mismo una y otra vez. Crea un planeador cada 30 generaciones, para siempre.

tour-eater-stop-1 = El gancho es un devorador. Si nadie lo toca no cambia nunca, pero aquí llega un planeador.
tour-eater-stop-2 = El planeador choca con el devorador. Por un momento, los dos quedan dañados.
tour-eater-stop-3 = Dos generaciones después, ese planeador ya no está y el devorador se ha reparado solo. Está listo para el siguiente.
tour-eater-stop-4 = También se come el segundo planeador. Pero el tercero vuela dos casillas más a la derecha de lo debido.
tour-eater-stop-5 = ¡Pum! Un devorador necesita buena puntería, y este planeador lo ha destrozado.

tour-collisions-stop-1 = Dos planeadores están a punto de chocar. ¿Qué crees que quedará?
tour-collisions-stop-2 = ¡Nada de nada! Los dos planeadores se han borrado el uno al otro.
tour-collisions-stop-3 = Aquí hay otros dos. Esta vez, el de la derecha va una casilla más adelantado.
tour-collisions-stop-4 = Ese pequeño cambio deja un bloque, que se queda para siempre.
tour-collisions-stop-5 = Ahora el de la derecha llega un poco tarde.
tour-collisions-stop-6 = Este choque crea un parpadeador: tres células en fila que se tumban y se levantan.
tour-collisions-stop-7 = Una pareja más, con otra puntería.
tour-collisions-stop-8 = Han creado un devorador, una forma que puede tragarse planeadores. Con buena puntería, los choques construyen cosas.

tour-signals-stop-1 = Los planeadores pueden llevar un mensaje. Un planeador es un 1 y un hueco es un 0, así que, desde delante, este dice 1, 0, 1, 1.
tour-signals-stop-2 = Todos los planeadores vuelan a la misma velocidad, así que el mensaje no se deforma. Va hacia un espejo llamado Snark.
tour-signals-stop-3 = El primer planeador ha rebotado en otra dirección. El espejo se ha reparado solo y está listo para más.
tour-signals-stop-4 = Todo el mensaje ha doblado la esquina. Sigue diciendo 1, 0, 1, 1.
tour-signals-stop-5 = Al final del camino, un devorador se traga el mensaje. Los ordenadores también trabajan solo con unos y ceros.

tour-not-gate-stop-1 = Un planeador es un 1 y un hueco es un 0. Esta entrada dice 1, 0, 0, 1, y una puerta NO la convertirá en su contraria.
tour-not-gate-stop-2 = El cañón dispara a través del camino de la entrada. El primer 1 va a encontrarse con un planeador del cañón.
tour-not-gate-stop-3 = Los dos planeadores se han borrado el uno al otro y han dejado un hueco. Entró un 1 y sale un 0.
tour-not-gate-stop-4 = Después llegó un hueco, así que nada detuvo al planeador del cañón. Entró un 0 y sale un 1.
tour-not-gate-stop-5 = La entrada era 1, 0, 0, 1. La salida es 0, 1, 1, 0: su contraria.
tour-not-gate-stop-6 = A partir de ahora no entra nada, así que salen todos los planeadores del cañón.

tour-and-gate-stop-1 = Dos caminos, A y B, cruzan el chorro de un cañón. Mientras no llega nada, un devorador se traga el chorro y no sale nada.
tour-and-gate-stop-2 = Un planeador es un 1 y un hueco es un 0. Primero llega un planeador por A, y ninguno por B.
tour-and-gate-stop-3 = Ha chocado con el chorro, así que la salida es 0. Ahora llega un planeador solo por B.
tour-and-gate-stop-4 = Ese también ha chocado, así que la salida vuelve a ser 0. Ahora llegan planeadores por A y por B.
tour-and-gate-stop-5 = El planeador de B ha abierto un hueco en el chorro. El hueco llegará al camino de A en el momento justo.
tour-and-gate-stop-6 = ¡El planeador de A se ha colado por el hueco! La salida solo es 1 cuando A y B son 1 a la vez.

tour-methuselah-stop-1 = Solo cinco células. ¿Cuánto tiempo crees que seguirán cambiando?
tour-methuselah-stop-2 = Tras 70 generaciones hay 53 células. Cinco de ellas son un planeador, que logrará escapar.
tour-methuselah-stop-3 = Tras 300 generaciones hay 168 células, y la tormenta continúa.
tour-methuselah-stop-4 = Este es el momento más animado de todos, con 319 células vivas.
tour-methuselah-stop-5 = Tras 1.103 generaciones, la tormenta ha terminado. Una forma pequeña que tarda tanto en calmarse se llama matusalén.
tour-methuselah-stop-6 = Desde lejos se ven los seis planeadores que escaparon. Seguirán volando para siempre.

tour-wireworld-stop-1 = Esto es WireWorld, donde las células son trozos de cable. Un electrón ocupa dos células: una cabeza y una cola.
tour-wireworld-stop-2 = Una cabeza se vuelve cola, y una cola vuelve a ser cable. El cable se vuelve cabeza si lo tocan una o dos cabezas, y así avanza el electrón.
tour-wireworld-stop-3 = En una bifurcación, el electrón toma los dos caminos. Ahora hay dos.
tour-wireworld-stop-4 = Un electrón que da vueltas en un anillo es un reloj. Este manda una copia por el cable cada diez generaciones.
tour-wireworld-stop-5 = Un diodo es una calle de sentido único. Los electrones que llegan por la izquierda atraviesan este.
tour-wireworld-stop-6 = El diodo de abajo está al revés. Ningún electrón logra pasar.

tour-adder-stop-1 = Este circuito suma los electrones que entran a la vez por la izquierda. Primero hay uno arriba y ninguno abajo.
tour-adder-stop-2 = Sale un electrón por el cable que vale 1. Así que 1 + 0 = 1.
tour-adder-stop-3 = Ahora no hay ninguno arriba, y hay uno abajo.
tour-adder-stop-4 = La respuesta sale por el mismo cable. Así que 0 + 1 = 1.
tour-adder-stop-5 = Esta vez entran dos electrones a la vez.
tour-adder-stop-6 = Solo el cable que vale 2 lleva un electrón, así que 1 + 1 = 2. Los ordenadores suman con circuitos como este, que se llama semisumador.

tour-backwards-stop-1 = Un patrón tiene un solo futuro, pero puede tener muchos pasados, o ninguno. Nada se convierte en este, y por eso se llama jardín del Edén.
tour-backwards-stop-2 = Parece una sopa cualquiera, pero se encontró haciendo correr la Vida hacia atrás. ¿En qué se convertirá?
tour-backwards-stop-3 = Una generación después, aún cuesta saberlo. Este es el padre del patrón siguiente.
tour-backwards-stop-4 = ¡Es una palabra: «vida» en inglés! El buscador calculó la sopa a partir de estas letras.
tour-backwards-stop-5 = Pruébalo en un tablero nuevo: dibuja tu nombre y pulsa el botón que retrocede. Luego avanza.

tour-finder-stop-1 = Muchos patrones famosos se encontraron con una búsqueda. Aquí la pregunta era qué forma de esta caja sube una casilla en tres generaciones.
tour-finder-stop-2 = Y eso ha hecho. El buscador prueba célula tras célula, y vuelve atrás cuando una rompería las reglas.
tour-finder-stop-3 = Si pides que no se mueva, obtienes un oscilador. Este vuelve cada tres generaciones.
tour-finder-stop-4 = El buscador también sabe colocar vidas estáticas. Se le pidió parar este planeador sin dejar restos.
tour-finder-stop-5 = Eligió un devorador, y el sitio justo. Para hacer tu propia pregunta, abre «Buscar un patrón» en «Estudiar el tablero», en el menú.
