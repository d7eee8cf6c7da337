limit-coordinates = algunas células pasarían el límite de coordenadas de ±2^62
limit-generations = la generación pasaría el límite de 2^128
limit-memory = hace falta más que el límite de memoria de { $mib } MiB
limit-intricate = el patrón es demasiado grande para moverlo dentro del límite de memoria
limit-soup = un relleno al azar no puede superar el área de 16.384 × 16.384 células
limit-rule = el motor { $engine } no puede ejecutar la regla { $rule }
limit-oversized = el patrón es demasiado grande para el motor { $engine }
limit-fill = este relleno está limitado a { $most } células de lado
