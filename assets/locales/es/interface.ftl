## Time

group-time = Tiempo
play-pause = Reproducir o pausar
step = Avanzar una generación
step-back = Retroceder una generación
reset = Volver al principio
faster = Más rápido
slower = Más lento
go-to = Ir a la generación…
go-to-examples = 1000, 1e12 o 2^40
confirm-go = Ir
travelling = En camino
generation = Generación
population = Población
speed = Velocidad
speed-achieved = Velocidad real
speed-fastest = A tope
speed-unit = Generaciones por segundo
per-second = { $number } /s
timeline-tip = Arrastra para rebobinar: generación { $generation }
paused-at-limit = En pausa: { $cause }
engine-gave-way = Se ha cambiado al motor automático: { $cause }

## The view

group-view = Vista
zoom-in = Acercar
zoom-out = Alejar
fit = Verlo todo
follow = Seguir el patrón
pan-left = Mirar a la izquierda
pan-right = Mirar a la derecha
pan-up = Mirar arriba
pan-down = Mirar abajo
next-colours = Siguiente modo de color
grid = Mostrar u ocultar la cuadrícula
dark = Tema claro u oscuro
full-screen = Pantalla completa
colours = Colorear las células
colours-plain = Liso
colours-age = Edad
colours-changes = Cambios
colours-trails = Estelas

## Tools

group-tools = Herramientas
pencil = Lápiz
eraser = Goma
line = Línea
rectangle = Rectángulo
select = Seleccionar
inspect = ¿Qué es esto?
hand = Mover el tablero
soup = Sopa al azar
clear = Vaciar el tablero
brush = Tamaño y simetría del pincel
brush-size = Tamaño del pincel
symmetry = Simetría
symmetry-none = Ninguna
symmetry-left-right = Izquierda y derecha
symmetry-top-bottom = Arriba y abajo
symmetry-both = Ambos espejos
symmetry-half = Media vuelta
symmetry-quarter = Cuarto de vuelta
symmetry-all = Caleidoscopio
zoom-in-to-draw = Ese trazo es demasiado largo. Acércate para dibujar.
not-while-guarded = Sal primero del reto.

## Editing

group-edit = Edición
undo = Deshacer
redo = Rehacer
cut = Cortar
copy = Copiar
paste = Pegar
paste-here = Pega aquí un patrón o un enlace
copied = Copiado
select-all = Seleccionar todo
select-first = Selecciona primero algunas células.
selection-outrun = Las células seleccionadas estaban aquí en la generación { $generation }, y ya han cambiado.
go-to-selection = Ir a esa generación
delete = Vaciar la selección
clear-outside = Vaciar fuera de la selección
fill = Rellenar al azar…
confirm-fill = Rellenar
density = Densidad
seed = Semilla
seed-note = La misma semilla da siempre las mismas células.
turn-right = Girar a la derecha
turn-left = Girar a la izquierda
flip-x = Voltear en horizontal
flip-y = Voltear en vertical
nudge-left = Mover a la izquierda
nudge-right = Mover a la derecha
nudge-up = Mover arriba
nudge-down = Mover abajo
next-phase = Siguiente fase del sello
ghost = Anticipar el efecto del sello
ghost-empty = Aquí no queda nada tras { $count } generaciones.
stamp = Estampar
stamp-tip = Pulsa en el tablero para colocarlo. Con Mayús, sigue estampando.
stamp-other-rule = Este patrón se hizo para la regla { $rule }.
nothing-to-stamp = Ese patrón no tiene células vivas.
open-instead = Abrir como tablero nuevo
cancel = Cancelar

## Scenes and files

group-files = Archivos
save = Guardar escena…
save-selection = Guardar la selección como escena…
confirm-save = Guardar
saved = Se ha guardado «{ $name }»
save-failed = No se pudo guardar: { $cause }
keep-as-file = Guardar como archivo
rename = Cambiar el nombre
overwrite = Reemplazar escena
overwrite-question = Ya tienes una escena llamada «{ $name }». ¿Quieres reemplazarla?
confirm-overwrite = Reemplazar
delete-scene = Eliminar escena
delete-question = ¿Eliminar «{ $name }» para siempre?
confirm-delete = Eliminar
deleted = Se ha eliminado «{ $name }»
open-file = Abrir un archivo…
opening = Abriendo
writing = Escribiendo
open-failed = No se pudo abrir: { $cause }
two-readings = Esto puede ser un tablero de ceros y unos o una lista de células.
other-reading = Leerlo de la otra forma
export = Exportar un archivo…
export-ron = Escena de Vivarium: lo conserva todo
export-rle = RLE: para Golly y los foros
export-macrocell = Macrocell: para patrones enormes
export-plaintext = Texto plano: puntos y oes
export-life106 = Life 1.06: una lista de células
export-board = JSON: filas de ceros y unos
copy-link = Copiar enlace
link-copied = Enlace copiado. Contiene el tablero tal como está ahora.
link-copied-local = Enlace copiado. Se abre al pegarlo en Vivarium. Para que lo abra un navegador, indica la dirección del sitio en Ajustes.
recover = Tableros anteriores…
recover-note = Estaban en el tablero cuando se abrió un archivo o un enlace.
recover-none = Al abrir un archivo o un enlace, el tablero anterior se guarda aquí.
untitled = Sin título
cell-count = Células: { $count }
autosave-unread = No se pudo recuperar tu último tablero: { $cause }
autosave-failed = Tu tablero no se está guardando: { $cause }
refused = { $cause }
note = { $cause }

## The Scene tab

statistics = Estadísticas
size = Tamaño
top-left = Esquina
births-deaths = Nacimientos y muertes
since-generation = Desde la generación { $generation }
rule = Regla
pointer = Puntero
about-scene = Sobre esta escena
scene-name = Nombre
scene-author = Autor
scene-description = Comentarios

## The interface

group-interface = Paneles
menu = Menú
close = Cerrar
panel = Mostrar u ocultar el panel
tab-library = Biblioteca
tab-challenges = Retos
tab-objects = Objetos
tab-scene = Escena
tab-rules = Reglas
tab-lab = Laboratorio
commands = Buscar una orden…
commands-hint = Una orden o el nombre de un patrón
commands-none = No hay nada con ese nombre.
hint = Arrastra para dibujar. Espacio pausa, la rueda acerca y ? lo explica todo.
hint-touch = Dibuja con un dedo. Mueve y acerca con dos.

## Settings

settings = Ajustes
settings-unread = No se pudieron leer tus ajustes: { $cause }
settings-unsaved = No se pudieron guardar tus ajustes: { $cause }
language = Idioma
language-system = Automático
language-en = English
language-es = Español
appearance = Aspecto
theme-dark = Oscuro
theme-light = Claro
palette-moss = Musgo
palette-ember = Brasa
palette-orchid = Orquídea
palette-beacon = Apta para daltonismo
show-grid = Mostrar la cuadrícula
reduced-motion = Reducir el movimiento y los destellos
interface-scale = Tamaño de la interfaz
ghost-generations = Generaciones que anticipa un sello
memory-limit = Límite de memoria
link-base = Dirección de los enlaces

## Help

help = Ayuda
or = o
help-rules = Las reglas de la Vida
help-intro = Cada célula tiene ocho vecinas. En cada generación, todas cuentan a la vez sus vecinas vivas.
rule-birth = Una casilla vacía con exactamente tres nace.
rule-survival = Una célula con dos o tres sigue viva.
rule-loneliness = Con menos de dos, muere de soledad.
rule-crowding = Con más de tres, muere de agobio.
help-pointer = Ratón y pantalla táctil
help-pointer-text = Arrastra para dibujar, o empieza en una célula viva para borrar. Arrastra con el botón derecho para moverte y gira la rueda para acercarte. En una pantalla táctil, un dedo dibuja y dos mueven y acercan.
about = Acerca de
about-game = El Juego de la Vida, que John Conway inventó en 1970, en un tablero sin fin.
about-credits = Las células, los nombres y las fechas de la biblioteca se comprobaron en el Life Lexicon de Stephen Silver. HashLife es un algoritmo de Bill Gosper. Hecho con Bevy y egui, con los iconos de Phosphor.
about-licence = Software libre, con licencia MIT o Apache 2.0.
