"""Text files as people save them."""

from typing import NamedTuple

from lunchtable.engine.errors import BadInput
from lunchtable.kit.text import printable

# A few accents cannot tell these from it, and it is by far the commonest.
_LIKE_WINDOWS_1252 = ("cp1250", "cp1254", "cp1257", "cp1258")


class Decoded(NamedTuple):
    text: str
    warning: str
    """For the user to see whenever the encoding is not Unicode, since it is then a guess."""


def decode(data: bytes) -> Decoded:
    """
    >>> decode("café".encode("utf-16"))
    Decoded(text='café', warning='')
    """
    import chardet  # slow to import, and most commands read no file

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=_LIKE_WINDOWS_1252,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    if not (encoding := found["encoding"]):
        raise BadInput("This is not a text file. Save it as plain text (UTF-8) and try again.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        damage = f"This looks like {encoding.upper()} text, but it is damaged at byte {error.start}"
        raise BadInput(f"{damage}. Save it again as UTF-8.") from None
    if text.isascii() or encoding.lower().startswith("utf"):
        return Decoded(text, "")
    first = next(at for at, letter in enumerate(text) if not letter.isascii())
    sample = " ".join(text[max(first - 20, 0) : first + 30].split())
    return Decoded(
        text,
        f"This file is not Unicode, so it was read as {encoding}: “{printable(sample)}”. "
        "If that looks wrong, save it as UTF-8.",
    )
