from ._golly import *  # noqa: F403
from ._study import *  # noqa: F403
from ._values import *  # noqa: F403
