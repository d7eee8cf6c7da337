from vivarium_life.golly import *  # noqa: F403
