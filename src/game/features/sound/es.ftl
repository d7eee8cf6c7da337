mute = Silenciar
births-play-notes = Los nacimientos tocan notas
