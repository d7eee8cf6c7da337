ship-earlier = Retroceder la nave en el tiempo
ship-later = Adelantar la nave en el tiempo
no-ship = Primero selecciona una nave, o tómala como sello.
