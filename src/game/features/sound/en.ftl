mute = Mute
births-play-notes = Births play notes
