"""Reading what a form or an address holds."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from starlette.requests import Request

from lunchtable.engine import BadInput
from lunchtable.kit.pages import NamedFile
from lunchtable.tables.play import Entropy
from lunchtable.web.limits import body_limit


class Posted(NamedTuple):
    form: dict[str, str]
    files: dict[str, bytes]


async def posted(request: Request) -> Posted:
    form: dict[str, str] = {}
    files: dict[str, bytes] = {}
    async with request.form(max_files=4, max_part_size=body_limit(request.scope["path"])) as parts:
        for name, value in parts.multi_items():
            if isinstance(value, str):
                form[name] = value
            elif value.filename:
                file = files[name] = NamedFile(await value.read())
                file.name = value.filename
    request.state.typed = form  # for the error page, so that nothing typed is lost
    return Posted(form, files)


def number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None


def required_number(text: str | None) -> int:
    if (found := number(text)) is None:
        raise BadInput("That form was incomplete. Reload the page, and try again.")
    return found


def entropy_in(form: Mapping[str, str]) -> str:
    """The browser's own contribution to the dice, which its script adds."""
    try:
        entropy: str = msgspec.convert(form.get("_entropy", ""), Entropy)
    except msgspec.ValidationError as error:
        raise BadInput(f"That contribution to the dice cannot be used: {error}") from None
    return entropy


def wants_json(request: Request) -> bool:
    """Whether the page's script is asking, rather than the browser itself."""
    return "application/json" in request.headers.get("accept", "")
