"""Uses NumPy to show in how many of its three generations each cell of a pulsar is alive."""

import numpy

import vivarium_life as life

pulsar = life.read("pulsar").centre()
phases = numpy.stack([pulsar[generation].to_numpy((-7, -7, 15, 15)) for generation in range(3)])
for row in phases.sum(axis=0):
    print(*(".123"[count] for count in row))
