new-board = Tablero nuevo
duplicate-board = Copiar este tablero en otra pestaña
next-board = Tablero siguiente
previous-board = Tablero anterior
close-board = Cerrar este tablero
side-by-side = Dos tableros lado a lado
show-differences = Ver en qué difieren dos tableros
compare-with = El tablero con el que comparar
compare-swap = Editar el otro tablero
only-in = Solo en { $name }: { $count }

compare-generation = En la generación { $generation }
compare-catching-up = Poniéndose al día: generación { $generation }
compare-match = Ir a la misma generación
