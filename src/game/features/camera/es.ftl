zoom-in = Acercar
zoom-out = Alejar
fit = Verlo todo
follow = Seguir el patrón
pan-left = Mirar a la izquierda
pan-right = Mirar a la derecha
pan-up = Mirar arriba
pan-down = Mirar abajo

hand = Mover el tablero
