dark = Tema claro u oscuro
full-screen = Pantalla completa

settings = Ajustes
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
scale-reduced = En esta ventana cabe hasta el { $size }, así que se usa ese tamaño.
ghost-generations = Generaciones que anticipa un sello
memory-limit = Límite de memoria
link-base = Dirección de los enlaces
link-base-blank = Si se deja en blanco, los enlaces apuntan a { $address }

keys = Cambiar las teclas…
keys-default = Teclas de Vivarium
keys-golly = Teclas de Golly
keys-note = Las teclas de cortar, copiar, pegar y cancelar son fijas.
keys-search = Buscar entre las órdenes
keys-add = Añadir una tecla
keys-press = Pulsa una tecla
keys-remove = Quitar esta tecla
keys-conflict = Comparte una tecla con «{ $name }»

keys-own = Mis teclas
when-settled = Cuando el tablero se estabilice
announce-settling = Avisarme
pause-when-settled = Pausar ahí
