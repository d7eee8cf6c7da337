hint = Arrastra para dibujar. Espacio pausa, la rueda acerca y ? lo explica todo.
hint-touch = Dibuja con un dedo. Mueve y acerca con dos.
welcome = Este es el Juego de la Vida: cada célula vive o muere según cuántas vecinas tiene, y de ahí sale todo esto.
welcome-learn = Aprender
welcome-play = Solo jugar
