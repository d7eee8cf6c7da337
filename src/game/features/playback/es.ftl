play-pause = Reproducir o pausar
step = Un paso adelante
step-back = Un paso atrás
reset = Volver al principio
faster = Más rápido
slower = Más lento
go-to = Ir a la generación…
go-to-examples = 1.000, 1e12, 2^40 o +100 desde aquí
confirm-go = Ir
travelling = Yendo a la generación { $generation }
speed-fastest = A tope
speed-unit = Generaciones por segundo
timeline-tip = Arrastra para rebobinar: generación { $generation }

left-unknown = Calculando el tiempo restante…
left-seconds = Quedan unos { $count } s
left-minutes = Quedan unos { $count } min
left-hours = Quedan unas { $count } h
left-days = Quedan unos { $count } días
left-years = A este ritmo queda más de un año
slow-step = Calculando la siguiente generación…

step-size = Tamaño del paso…
step-size-note = Al avanzar y al reproducir se saltan tantas generaciones cada vez. Con un paso de 30, un cañón de periodo 30 se queda quieto.
step-size-examples = Cualquier número, como 46 o 2^10
step-size-zero = Un paso es de una generación como mínimo.
confirm-step-size = Aplicar
