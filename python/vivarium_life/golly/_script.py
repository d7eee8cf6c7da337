"""Running a script as Golly does."""

import sys
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).parent


def run(script: Path, arguments: list[str]) -> None:
    """Runs a file as `__main__`, with `golly`, `glife` and the modules beside it importable."""
    sys.modules["golly"] = import_module("vivarium_life.golly")
    if not sys.flags.safe_path:
        del sys.path[0]
    sys.path[:0] = [str(script.parent), str(_PACKAGE / "modules")]
    sys.argv = [str(script), *arguments]
    main = ModuleType("__main__")
    main.__file__ = str(script)
    # Golly imports these before a script starts, and some scripts count on that.
    vars(main).update(golly=sys.modules["golly"], sys=sys)
    sys.modules["__main__"] = main
    exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(main))


def print_traceback(error: BaseException) -> None:
    """Prints an exception without this package's frames."""
    report = traceback.TracebackException.from_exception(error)
    parts = [report]
    while parts:
        part = parts.pop()
        part.stack[:] = [frame for frame in part.stack if not _is_ours(frame.filename)]
        parts += filter(None, [part.__cause__, part.__context__, *(part.exceptions or [])])
    sys.stdout.flush()
    print("".join(report.format()), end="", file=sys.stderr)


def _is_ours(file: str) -> bool:
    return file == "<frozen runpy>" or Path(file).is_relative_to(_PACKAGE)
