platform-file = { $cause }
platform-clipboard = el portapapeles no está disponible: { $cause }
platform-nothing-to-paste = el portapapeles no contiene texto ni imagen
platform-no-dialog = no se pudo mostrar el diálogo de archivos; instala xdg-desktop-portal o zenity
platform-folder-too-large = { $name } tiene más de lo que un navegador puede importar: 10.000 archivos de patrones o 256 MiB
platform-no-browser = no se pudo abrir un navegador para { $address }
platform-drop-too-large = es más de lo que se puede soltar de una vez: 10.000 archivos, o 256 MiB
