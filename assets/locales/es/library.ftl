storage-full = no queda espacio de almacenamiento
storage-denied = { $path } es de solo lectura o no tienes permiso para usarlo
storage-blocked = el navegador no permite que esta página guarde datos
storage-no-home = no hay carpeta de datos; elige una con VIVARIUM_HOME
storage-too-large = { $path } supera el límite de 256 MiB por archivo
storage-other = { $path }: { $cause }

library-storage = { $cause }
library-unnamed = la escena necesita un nombre
library-exists = ya existe una escena llamada «{ $name }»
library-missing = ninguna escena guardada se llama «{ $name }»
library-occupied = { $file } contiene otra escena; elige otro nombre
library-newer = { $file } procede de una versión más reciente de Vivarium y se deja como está
library-damaged = { $file } está dañado: { $cause }
library-set-aside = { $file } está dañado ({ $cause }) y se ha apartado como { $kept }
library-unwritable = { $cause }
