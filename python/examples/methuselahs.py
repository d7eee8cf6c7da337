"""Which way of filling a 3 by 3 square takes the longest to settle?"""

from itertools import combinations, product

import vivarium_life as life

square = list(product(range(3), repeat=2))
starts = [life.Pattern(cells) for count in range(1, 10) for cells in combinations(square, count)]
lifespans = [census.settled_at or 0 for census in life.census_many(starts)]

longest = starts[lifespans.index(max(lifespans))]
print(f"{max(lifespans)} generations:")
print(longest.text("plaintext"))
