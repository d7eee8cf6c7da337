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
no-object-here = Esas células siguen cambiando. Solo tiene nombre lo que se repite por sí solo.

kind-empty = Nada
kind-still-life = Vida estática
kind-oscillator = Oscilador
kind-spaceship = Nave
kind-unsettled = No es un único objeto que se repita
kind-gun = Cañón
kind-rake = Rastrillo
kind-puffer = Locomotora
kind-breeder = Criadero
does-grow = periodo { $period }, produce { $products }
does-breed = crece con el cuadrado del tiempo
does-breed-named = un criadero, que crece con el cuadrado del tiempo
makes-gliders = planeadores
found-by = Lo descubrió { $who }.
found-in = Se descubrió en { $year }.
found-by-in = Lo descubrió { $who } en { $year }.
heat = Calor { $number }
volatility = volatilidad { $number }
heat-tip = El calor es cuántas células cambian de media en una generación. La volatilidad es la parte de las células de un oscilador que llega a cambiar.
rotor = Rotor: { $count } células que cambian
stator = Estátor: { $count } que siguen vivas
rotor-tip = El mapa muestra todas las células que llegan a vivir.
does-nothing = no hay células vivas
does-not-repeat = no vuelve en { $count } generaciones
does-not-return = no vuelve nunca
becomes = En la generación { $generation } se convierte en: { $object }.
becomes-nothing = Se extingue en la generación { $generation }.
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
census-so-far = En esa generación tenía estos objetos y { $count } células que seguían cambiando.
census-empty = No hay células vivas.
census-stale = El tablero se ha modificado desde entonces.
settled-at = Se estabilizó en la generación { $generation }, con { $count } células.
settled-already = Ya era estable en la generación { $generation }, con { $count } células.
died-out = Se extinguió en la generación { $generation }.

why = Mostrar por qué viven y mueren
why-note = Los números cuentan las vecinas vivas. Un contorno anuncia un nacimiento, y un disco, una muerte. Señala una célula, o tócala con el ojo, para ver el motivo.
why-zoom-in = Acércate para ver cuántas vecinas tiene cada célula.
live-neighbours = { $count ->
    [0] 0 vecinas vivas
    [one] 1 vecina viva
   *[other] { $count } vecinas vivas
    }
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
why-note-inverted = Con esta regla el espacio vacío puede estar vivo, y se muestran las células que difieren de él. Los números cuentan las vecinas vivas. Un contorno marca una célula que aparecerá, y un disco, una que desaparecerá. Señala una célula, o tócala con el ojo, para ver el motivo.
why-inverted = Ahora el espacio vacío está vivo, así que las células que se muestran son las muertas.
why-inverted-next = Después el espacio vacío estará vivo, así que se mostrarán las células muertas.
why-born-inverted = Esta célula muerta tiene { $neighbours }, así que nacerá.
why-born-arranged-inverted = Esta célula muerta tiene { $neighbours } en el lugar adecuado, así que nacerá.
why-empty-inverted = Esta célula muerta tiene { $neighbours }. Un nacimiento necesita { $needed }, así que sigue muerta.
why-empty-arranged-inverted = Esta célula muerta tiene { $neighbours }, pero no donde las necesita un nacimiento, así que sigue muerta.

loop-gif = GIF
loop-gif-tip = Guardar un GIF que se repite sin saltos
why-states-note = Un punto muestra el color del próximo estado de la célula.
why-keeps-state = { $now }. Con estas vecinas, sigue igual.
why-changes-state = Ahora: { $now }. Después: { $next }.

object-rules = Otras reglas
rule-range = ¿En qué reglas funciona?
rule-range-totalistic = Reglas que cuentan vecinas
rule-range-isotropic = Reglas que ven también su disposición
rule-range-least = Desde { $rule }
rule-range-greatest = Hasta { $rule }
rule-range-copy = Copiar esta regla
rule-range-none = No funciona en ninguna.
rule-range-unknown = Esto no se calcula para un patrón enorme, un tablero retorcido o una regla con B0.
rule-range-try = Abrirlo en una al azar
rule-range-trying = También funciona con { $rule }.
rule-range-another = Probar otra
