tab-library = Biblioteca

gallery-search = Buscar
gallery-all = Todas
gallery-none-found = Ninguna escena coincide. Prueba con menos palabras o con otro grupo.
gallery-none-saved = Aquí aparecerán las escenas que guardes.
gallery-more-problems = Otros archivos que no se pueden leer: { $count }
gallery-open = Abrir
gallery-open-tip = Cambia el tablero por esta escena. Deshacer te devuelve el tuyo.
gallery-stamp = Estampar
gallery-stamp-tip = Añade este patrón al tablero, donde elijas.
gallery-tour = Recorrido
gallery-rename = Cambiar el nombre
gallery-delete = Eliminar

tag-mine = Mis escenas
tag-tour = Recorridos
tag-spaceship = Naves
tag-oscillator = Osciladores
tag-gun = Cañones
tag-methuselah = Matusalenes
tag-puffer = Locomotoras
tag-rake = Rastrillos
tag-infinite-growth = Crecimiento infinito
tag-reflector = Reflectores
tag-eater = Devoradores
tag-still-life = Figuras quietas
tag-other-rule = Otras reglas
tag-common = Comunes

behaviour-still = Nunca cambia.
behaviour-oscillator = Se repite cada { $generations } generaciones.
behaviour-spaceship = Avanza { $cells } { $cells ->
    [one] casilla
   *[other] casillas
    } { $generations ->
    [one] en cada generación
   *[other] cada { $generations } generaciones
    }.
behaviour-methuselah = Se calma tras { $generations } generaciones, con { $cells } células.
behaviour-vanishes = Desaparece tras { $generations } { $generations ->
    [one] generación
   *[other] generaciones
    }.
behaviour-gun = Dispara sin fin, en un ciclo de { $generations } generaciones.
behaviour-puffer = Avanza { $cells } casillas cada { $generations } generaciones y deja un rastro.
behaviour-grows = Crece sin fin.

tag-part = Piezas de circuitos
tag-conduit = Conductos
tag-collected = Mis colecciones
add-folder = Añadir una carpeta…
read-collections = Volver a leer las colecciones
collection-none = Añade una carpeta o un zip de archivos de patrones para verlos y buscarlos aquí. Tus archivos nunca se modifican.
collection-forget = Quitar esta carpeta de la biblioteca. Sus archivos se quedan donde están.
collection-remove = Quitar la copia de la biblioteca
collection-problems = Archivos que no se pueden leer: { $count }
collection-delete = Eliminar colección
gallery-group = Grupo
