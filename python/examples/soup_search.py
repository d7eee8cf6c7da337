"""Searches 2,000 random soups, and checks the one that made the rarest object."""

import vivarium_life as life

haul = life.search("example", 2000, progress=True)
print("Commonest:", haul.objects[0].name)

rarest = haul.objects[-1]
soup = life.soup("example", rarest.soups[0])
found = [tally.apgcode for tally in life.census(soup).objects]
print(f"Rarest: {rarest.name or rarest.apgcode}, which its soup makes: {rarest.apgcode in found}")
