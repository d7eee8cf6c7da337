graph = Gráfica de la evolución
graph-plot = Gráfica. Las flechas la recorren, e Intro va a esa generación.
graph-measure = Lo que muestra la gráfica
graph-births = Nacimientos
graph-deaths = Muertes
graph-width = Rectángulo: ancho
graph-height = Rectángulo: alto
graph-area = Rectángulo: área
graph-log = Log
graph-log-tip = Escala logarítmica
graph-overlay = Superponer otras pestañas en la gráfica
graph-thinned = Un punto cada { $count } generaciones
graph-stopped = La gráfica se detiene aquí: { $cause }
graph-export = Exportar los números o una imagen
graph-csv = Tabla (CSV)
graph-png = Imagen (PNG)
graph-file = Gráfica de { $name }
graph-unfinished = La gráfica no ha llegado al final de la evolución, así que el archivo solo tiene lo que muestra.

experiment = Experimento con sopas
experiment-densities = Comparar densidades
experiment-rules = Comparar reglas
experiment-rule-list = Reglas, separadas por punto y coma
experiment-density = Densidad, %
experiment-lowest = Densidad mínima, %
experiment-highest = Densidad máxima, %
experiment-density-step = En pasos de
experiment-soups = Sopas para cada una
experiment-size = Lado de una sopa
experiment-generations = Generaciones
experiment-seed = Semilla
experiment-run = Hacer el experimento
experiment-failed = No se pudo hacer el experimento: { $cause }
experiment-at-density = { $percent } %
experiment-mean =
    { $count ->
        [one] Población de una sopa
       *[other] Población media de { $count } sopas, ± una desviación típica
    }
experiment-plot = Resultados. Las flechas los recorren.
experiment-file = experimento
