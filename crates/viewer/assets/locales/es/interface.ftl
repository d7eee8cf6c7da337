# El marco de la interfaz, y lo que comparten varias funciones.
group-time = Tiempo
generation = Generación
population = Población
speed = Velocidad
speed-achieved = Velocidad real
per-second = { $number } /s
paused-at-limit = En pausa: { $cause }
engine-gave-way = Se ha cambiado al motor automático: { $cause }

group-view = Vista

group-tools = Herramientas
colours-are-states = Con esta regla, los colores siempre indican los estados.
not-while-guarded = Sal primero del reto.

group-edit = Edición
select-first = Selecciona primero algunas células.
stamp = Estampar
cancel = Cancelar

group-files = Archivos
cell-count = Células: { $count }
refused = { $cause }
note = { $cause }

rule = Regla
scene-name = Nombre
text-too-long = Este texto es demasiado largo para editarlo aquí. Se conserva entero.
text-clear = Borrar el texto

group-interface = Paneles
menu = Menú
close = Cerrar
panel = Mostrar u ocultar el panel
commands = Buscar una orden…
commands-hint = Una orden o el nombre de un patrón
commands-none = No hay nada con ese nombre.

settings-unread = No se pudieron leer tus ajustes: { $cause }
settings-unsaved = No se pudieron guardar tus ajustes: { $cause }

help = Ayuda
or = o
help-manual = Abrir el manual (en inglés)
help-rules = Las reglas de la Vida
help-intro = Cada célula tiene ocho vecinas. En cada generación, todas cuentan a la vez sus vecinas vivas.
help-other-rule = Este tablero sigue otra regla, así que sus células se comportan de otro modo. La pestaña Reglas muestra cuál es.
rule-birth = Una casilla vacía con exactamente tres nace.
rule-survival = Una célula con dos o tres sigue viva.
rule-loneliness = Con menos de dos, muere de soledad.
rule-crowding = Con más de tres, muere de agobio.
help-pointer = Ratón y pantalla táctil
help-pointer-text = Arrastra para dibujar, o empieza en una célula viva para borrar. Arrastra con el botón derecho para moverte y gira la rueda para acercarte. En una pantalla táctil, un dedo dibuja y dos mueven y acercan.
help-pointer-touch = Pantalla táctil
help-pointer-text-touch = Dibuja con un dedo, o empieza en una célula viva para borrar. Mueve y acerca con dos dedos.
about = Acerca de
about-game = El Juego de la Vida, que John Conway inventó en 1970, en un tablero sin fin.
about-credits = Las células, los nombres y las fechas de la biblioteca se comprobaron en el Life Lexicon de Stephen Silver. Los nombres de otros objetos son de LifeWiki. HashLife es un algoritmo de Bill Gosper. Hecho con Bevy y egui, con los iconos de Phosphor.
about-licence = Software libre, con licencia MIT o Apache 2.0.

group-learn = Entender

# Las teclas que no se llaman como en inglés.
key-shift = Mayús
key-space = Espacio
key-enter = Intro
key-delete = Supr
key-backspace = Retroceso
guide-full = Una escena admite como mucho 5.000 anotaciones y 1.000 paradas, y un texto, 1.000 caracteres
key-pageup = Re Pág
key-pagedown = Av Pág

tabs-full = Caben { $count } tableros. Cierra uno primero.
tabs-only-one = Solo hay un tablero. Añade otro primero.
tab-set-aside = Ese tablero se guarda en Tableros anteriores.
untitled-board = Tablero { $number }
menu-boards = Tableros
menu-places = Vista y tiempo
menu-collection = Tus archivos

just-now = Hace un momento
minutes-ago = Hace { $count } min
hours-ago = Hace { $count } h
days-ago = Hace { $count } días
catagolue-tip = Abrir la página de este objeto en Catagolue, el censo de sopas que comparten los aficionados
menu-edit = Editar
menu-study = Estudiar el tablero
panel-back = Volver a las pestañas
cell-cursor = Cursor de células
cell-cursor-help = Las flechas mueven el cursor e Intro hace clic. Para arrastrar, mantén Intro o pulsa Mayús+Intro.
board-state = Generación { $generation }. Población { $population }.
cell-cursor-at = x { $x }, y { $y }
cell-cursor-alive = x { $x }, y { $y }, viva
parts-full = Un tablero admite como mucho 1.000 piezas, a menos de 10^15 células del origen.
challenge-parts-only = Este nivel se construye con las piezas de su bandeja. Elige la herramienta Piezas.
