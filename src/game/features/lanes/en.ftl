ship-earlier = Move the spaceship back in time
ship-later = Move the spaceship on in time
no-ship = Select a spaceship first, or pick one up as a stamp.
