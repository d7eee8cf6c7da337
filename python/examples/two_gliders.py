"""Which still lifes and oscillators can two gliders make?"""

import vivarium_life as life

glider = life.Pattern("bo$2bo$3o!")
crashes = [
    glider | other[phase](20, lane)
    for other in (glider("flip_x"), glider("rot180"))
    for lane in range(-10, 30)
    for phase in range(4)
]
codes = set(life.apgcode_many(life.advance_many(crashes, 200)))
for code in sorted(code for code in codes if code and not code.startswith("xq")):
    print(life.identify(life.read(code)).name or code)
