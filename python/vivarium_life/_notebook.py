"""How a pattern shows itself in a notebook: as a picture, which the web player then replaces."""

from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Literal

from ._native import Pattern, _notebook_files

# `scripts/build-notebook-player` makes it. A build from the sources alone has none.
_PLAYER = Path(__file__).with_name("player.js")

_carry: Literal["once", "always", "never"] = "once"
_is_carried = False


def notebook_player(carry: Literal["once", "always", "never"] = "once") -> None:
    """Says which of a notebook's outputs carry the player, which adds 0.7 MB to each.

    With "once", the next pattern to be shown carries it, and all the others use that copy. A kernel
    starts so; call this again if that output has been cleared. "always" is for viewers that keep
    each output in a frame of its own. With "never", patterns are only pictures.
    """
    global _carry, _is_carried
    if carry not in ("once", "always", "never"):
        raise ValueError('carry must be "once", "always" or "never"')
    _carry, _is_carried = carry, False


def mimebundle(pattern: Pattern) -> dict[str, str]:
    """The pattern as text, as a PNG in base64, and as HTML if it can play."""
    global _is_carried
    png, rle = _notebook_files(pattern)
    bundle = {"text/plain": repr(pattern), "image/png": b64encode(png).decode()}
    if rle is None or _carry == "never" or not _PLAYER.is_file():
        return bundle
    html = (
        f'<vivarium-output data-pattern="{escape(rle)}">'
        f'<img src="data:image/png;base64,{bundle["image/png"]}" alt="{escape(repr(pattern))}">'
        "</vivarium-output>"
    )
    if _carry == "always" or not _is_carried:
        html += f"<script>{_PLAYER.read_text(encoding='utf-8')}</script>"
        _is_carried = True
    return bundle | {"text/html": html}
