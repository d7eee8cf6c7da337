next-phase = Siguiente fase del sello
ghost = Anticipar el efecto del sello
ghost-empty = Aquí no queda nada tras { $count } generaciones.
stamp-tip = Pulsa en el tablero para colocarlo. Con Mayús, sigue estampando.
stamp-place = Colocarlo donde está (Intro)
stamp-other-rule = Este patrón se hizo para la regla { $rule }.
nothing-to-stamp = Ese patrón no tiene células vivas.
open-instead = Abrir como tablero nuevo
