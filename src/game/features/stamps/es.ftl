next-phase = Siguiente fase del sello
ghost = Anticipar el efecto del sello
ghost-empty = Aquí no queda nada tras { $count } { $count ->
    [one] generación
   *[other] generaciones
    }.
stamp-tip = Pulsa en el tablero para colocarlo. Con Mayús, sigue estampando.
stamp-place = Colocarlo donde está (Intro)
stamp-other-rule = Este patrón se hizo para la regla { $rule }.
nothing-to-stamp = Ese patrón no tiene células vivas.
open-instead = Abrir como tablero nuevo

paste-mode = Siguiente modo de pegado
paste-or = O
paste-xor = Xor
paste-and = Y
paste-copy = Copiar
paste-or-note = O: el sello añade sus células.
paste-xor-note = Xor: el sello invierte las células que quedan bajo las suyas.
paste-and-note = Y: en la caja del sello solo quedan las células que tienen ambos.
paste-copy-note = Copiar: el sello sustituye todo lo que hay en su caja.

paste-modes = Modos de pegado: o, xor, y, copiar
