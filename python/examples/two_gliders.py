"""Which still lifes and oscillators can two gliders make?"""

import vivarium_life as life

glider = life.Pattern("bo$2bo$3o!")
crashes = [
    glider | glider[phase](turn, 20, lane)
    for turn in ("flip_x", "rot180")
    for lane in range(-10, 30)
    for phase in range(4)
]
results = life.identify_many(life.advance_many(crashes, 200))
print(*sorted({result.name for result in results if result.name and not result.speed}), sep="\n")
