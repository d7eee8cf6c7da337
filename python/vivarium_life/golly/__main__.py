"""`python -m vivarium_life.golly SCRIPT`: runs one of Golly's scripts."""

import argparse
import os
import sys
from pathlib import Path

from .. import _golly
from . import _game, _prompts, _script

FAILED = 1
OTHER_VERSION = 3
INTERRUPTED = 130
# These lose no rule or state.
_ENDINGS = (".rle", ".mc", ".ron")


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m vivarium_life.golly",
        description="Runs one of Golly's Python scripts with no window.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--open", metavar="FILE", type=Path, help="start with this pattern on the board")
    add("--select", action="store_true", help="start with all of that pattern selected")
    add("--save", metavar="FILE", type=Path, help="write the board at the end")
    add("--game", action="store_true", help=argparse.SUPPRESS)
    add("script", metavar="SCRIPT", type=Path, help="the Python file")
    rest = add("arguments", metavar="ARGS", nargs=argparse.REMAINDER, help="its sys.argv[1:]")
    rest.required = False
    options = parser.parse_args()
    if options.save:
        if not options.save.name.lower().removesuffix(".gz").endswith(_ENDINGS):
            parser.error("the file to save must end in .rle, .mc or .ron, with or without .gz")
        try:
            _golly.check_output(options.save)
        except (OSError, RuntimeError) as refusal:
            parser.error(str(refusal))
    if not options.game and not options.script.is_file():
        parser.error(f"there is no file {options.script}")
    return options


def _run(options: argparse.Namespace) -> None:
    script, output = options.script.absolute(), options.save and options.save.absolute()
    if options.open:
        _golly.open_pattern(options.open)
    if options.select:
        _golly.select(_golly.getrect())
    # Golly passes no arguments, so a script that takes some expects the terminal's folder.
    if not options.arguments:
        os.chdir(script.parent)
    try:
        _script.run(script, options.arguments)
    except _prompts.ScriptExit:
        pass
    except SystemExit as ending:
        if ending.code:
            raise
    if output:
        _golly.write_output(output)


def main() -> int:
    """Returns the exit status."""
    options = _parse_arguments()
    try:
        try:
            if options.game and not _game.connect():
                print("The game and vivarium-life are different versions.", file=sys.stderr)
                return OTHER_VERSION
            _run(options)
        finally:
            _prompts.terminal.keep_status()
            if options.game:
                _game.disconnect()
    except KeyboardInterrupt:
        return 0 if options.game else INTERRUPTED
    except Exception as error:
        _script.print_traceback(error)
        return FAILED
    return 0


if __name__ == "__main__":
    sys.exit(main())
