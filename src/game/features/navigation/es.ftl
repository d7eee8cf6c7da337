go-to-place = Ir a x, y…
go-to-place-examples = 120; -45 o 1e9; 0
go-to-place-unread = Escribe dos números enteros, x e y.
go-to-place-ambiguous = Eso se puede leer de dos maneras. Pon un punto y coma entre x e y.
go-to-place-too-far = El tablero termina en ±2^62.
confirm-go-to-place = Ir

bookmarks = Marcadores…
bookmarks-note = Un marcador guarda este lugar y este zoom, y se guarda con la escena.
bookmark-name = Un nombre para esta vista
bookmark-add = Añadir
bookmark-added = Marcador «{ $name }» añadido
bookmark-remove = Quitar este marcador

ruler = Regla de medir
ruler-hint = Arrastra de una célula a otra para medir.
ruler-glider = Generaciones para un planeador: { $count }
ruler-glider-aside = Generaciones para un planeador: { $count }. Carriles fuera de su camino: { $lanes }
minimap = Mapa de un patrón grande
