next-colours = Siguiente modo de color
grid = Mostrar u ocultar la cuadrícula
plain-look = Aspecto sencillo
