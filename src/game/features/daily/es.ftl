daily = Reto del día
daily-streak = Racha: { $count }
daily-yesterday = Salva tu racha: juega el de ayer
share-daily = Copiar mi resultado
daily-line = Reto del día { $number } de Vivarium: ¡resuelto! Intentos: { $tries }. Pistas: { $hints }. Racha: { $streak }.
