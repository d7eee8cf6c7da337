inspect = ¿Qué es esto?

tab-objects = Objetos

inspect-note = Con el ojo, elige cualquier cosa del tablero para saber qué es o seguirla.
identified-at = En la generación { $generation }:
identify = Identificar el tablero o la selección
identify-board = Identificar el tablero
identify-selection = Identificar la selección
apgcode-tip = El apgcode con el que Catagolue conoce este objeto. Púlsalo para copiarlo.
object-follow = Seguir
object-open = Abrir aparte
object-gone = Ese objeto ya no está.
no-object-here = Esas células siguen cambiando, o lanzan otras. Solo tiene nombre lo que se repite por sí solo.

kind-empty = Nada
kind-still-life = Vida estática
kind-oscillator = Oscilador
kind-spaceship = Nave
kind-unsettled = No es un único objeto que se repita
does-nothing = no hay células vivas
does-not-repeat = no vuelve en { $count } generaciones
does-stay = vida estática
does-stay-unnamed = { $count } células
does-oscillate = periodo { $period }
does-orthogonal = { $speed } ortogonal
does-diagonal = { $speed } diagonal
does-oblique = { $speed } oblicua
moves = Avanza { $way } cada { $period } generaciones.
moves-each-generation = Avanza { $way } en cada generación.
moves-left = { $count } a la izquierda
moves-right = { $count } a la derecha
moves-up = { $count } hacia arriba
moves-down = { $count } hacia abajo
and = y

census = Censo
take-census = Hacer un censo
census-note = Hace avanzar el tablero hasta que se estabiliza y cuenta lo que queda.
census-gave-up = Sin resultado: { $cause }.
census-edited-later = Eso no cuenta tu cambio de la generación { $generation }.
census-empty = No hay células vivas.
census-stale = El tablero se ha modificado desde entonces.
when-settled = Cuando el tablero se estabilice
announce-settling = Avisarme
pause-when-settled = Pausar ahí
settled-at = Se estabilizó en la generación { $generation }, con { $count } células.
settled-already = Ya era estable en la generación { $generation }, con { $count } células.
died-out = Se extinguió en la generación { $generation }.

why = Mostrar por qué viven y mueren
why-note = Los números cuentan las vecinas vivas. Un contorno anuncia un nacimiento, y un disco, una muerte. Señala una célula, o tócala con el ojo, para ver el motivo.
why-zoom-in = Acércate para ver cuántas vecinas tiene cada célula.
neighbours-none = 0 vecinas vivas
neighbours-one = 1 vecina viva
neighbours-many = { $count } vecinas vivas
why-born = Esta casilla vacía tiene { $neighbours }, así que nacerá una célula.
why-born-arranged = Esta casilla vacía tiene { $neighbours } en el lugar adecuado, así que nacerá una célula.
why-survives = Esta célula tiene { $neighbours }, así que sigue viva.
why-survives-arranged = Esta célula tiene { $neighbours } en el lugar adecuado, así que sigue viva.
why-empty = Esta casilla tiene { $neighbours }. Un nacimiento necesita { $needed }, así que sigue vacía.
why-empty-arranged = Esta casilla tiene { $neighbours }, pero no donde las necesita un nacimiento, así que sigue vacía.
why-empty-always = Con esta regla nunca nace una célula, así que esta casilla sigue vacía.
why-lonely = Esta célula tiene { $neighbours } y necesita { $needed }, así que morirá de soledad.
why-crowded = Esta célula tiene { $neighbours } y necesita { $needed }, así que morirá por superpoblación.
why-dies = Esta célula tiene { $neighbours } y necesita { $needed }, así que morirá.
why-dies-arranged = Esta célula tiene { $neighbours }, pero no donde las necesita, así que morirá.
why-dies-always = Con esta regla ninguna célula sobrevive, así que esta morirá.

pictures = Imágenes
pictures-note = De la selección o, si no la hay, de la vista.
loop-gif = GIF
loop-gif-tip = Guardar un GIF que se repite sin saltos
why-states-note = Un punto muestra el color del próximo estado de la célula.
why-keeps-state = { $now }. Con estas vecinas, sigue igual.
why-changes-state = Ahora: { $now }. Después: { $next }.

objects-collisions = Choques
