run-script = Ejecutar un script…
script-run = Ejecutar script
script-choose = Elige un script de Python en el que confíes
script-needs-desktop = Los scripts de Python necesitan el juego de escritorio.
script-has-board = Hay un script en marcha. Detenlo primero.
script-overtaken = El script se ha detenido porque el tablero ha cambiado.

script-running = Ejecutando { $name }
script-finished = { $name } ha terminado
script-stopped = { $name } se ha detenido
script-failed = { $name } ha fallado
script-stop = Detener el script
script-again = Ejecutarlo otra vez

script-asks = Mensaje del script
script-answer = Tu respuesta
script-go-on = Continuar

script-install = Los scripts necesitan Python
script-install-steps = Necesitan Python 3.11 o posterior, de python.org, con esta versión del módulo de Vivarium. Para añadir el módulo, abre un terminal en esta carpeta y escribe las dos órdenes que hay debajo.
script-install-wheel = En lugar de WHEEL, pon la ruta del archivo .whl de vivarium_life que se publica con Vivarium, o la de la carpeta de su código fuente.
script-data-folder = La carpeta de datos
script-commands = Las órdenes
