platform-file = { $cause }
platform-clipboard = el portapapeles no está disponible: { $cause }
platform-nothing-to-paste = el portapapeles no contiene texto
platform-no-dialog = no se pudo mostrar el diálogo de archivos; instala xdg-desktop-portal o zenity
