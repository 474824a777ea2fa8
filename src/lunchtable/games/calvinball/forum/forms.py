"""What the forum pages' forms have in common."""

from collections.abc import Mapping

from lunchtable.engine import BadInput, Field, Text
from lunchtable.kit.decoding import Decoded, decode
from lunchtable.kit.pages import Visit

from ..rules.options import HouseRules
from ..spec import SPEC
from .reading.thread import MAX_BYTES

HOUSE_RULES: tuple[Field, ...] = tuple(
    [rule for rule in SPEC.house_rules if rule.name in ("short_corollary", "max_penalty")]
)
"""Those that change the arithmetic."""

HOST_NAME = Text(name="host", label="Your name", required=True, max_length=40, lines=1)


def house_rules(form: Mapping[str, str]) -> HouseRules:
    return HouseRules(**{rule.name: rule.read(form.get(rule.name)) for rule in HOUSE_RULES})


def pasted_text(visit: Visit) -> Decoded:
    """What is in the uploaded file, or else in the box."""
    text, upload = visit.form.get("thread", ""), visit.files.get("file", b"")
    if max(len(upload), len(text.encode(errors="replace"))) > MAX_BYTES:
        raise BadInput(f"The text is over the limit of {MAX_BYTES // 1_000_000} MB.")
    return decode(upload) if upload else Decoded(text, "")
