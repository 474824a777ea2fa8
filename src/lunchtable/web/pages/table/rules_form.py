"""The form for house rules and table settings: what it shows, and how it is read."""

import asyncio
import hashlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from lunchtable.engine import BadInput, Choice, Field, GameSpec, Number, Text
from lunchtable.kit.english import duration
from lunchtable.kit.memo import Memo
from lunchtable.tables.snapshot import Settings
from lunchtable.tables.table import Table

Outlooks = Mapping[tuple[str, str], str]
"""What each value of each house rule does to the odds."""

NEW_SETTINGS = Settings(bot_seconds=1)
CLOCKS = (0, 30, 60, 120, 300, 3600, 86400, 3 * 86400, 7 * 86400)
PACES = (0, 1, 2, 4)

_OUTLOOKS: Memo[Outlooks] = Memo(256)
_TURN_SECONDS = Number(label="Turn clock", min=0, max=30 * 86400)
_TIMEZONE = Text(
    name="timezone",
    label="Time zone",
    help="Such as Europe/Paris. It sets the date, for rules that depend on one.",
    max_length=64,
    lines=1,
)


class Question(NamedTuple):
    field: Field
    value: str
    changed: bool = False

    @property
    def answer(self) -> str:
        labelled = self.field.labelled() if isinstance(self.field, Choice) else []
        return next((label for value, label in labelled if str(value) == self.value), self.value)


class RulesForm(NamedTuple):
    rules: list[Question]
    settings: list[Question]
    own_uploads: list[str]
    outlooks: Outlooks


def rules_form(
    spec: GameSpec,
    options: Mapping[str, Any],
    own_uploads: list[str],
    settings: Settings,
    outlooks: Outlooks,
    typed: Mapping[str, str],
) -> RulesForm:
    questions = [Question(f, typed.get(f.name, str(f.default))) for f in _settings(settings)]
    return RulesForm(house_rules(spec, options, typed), questions, own_uploads, outlooks)


def house_rules(
    spec: GameSpec, options: Mapping[str, Any], typed: Mapping[str, str]
) -> list[Question]:
    questions = []
    for rule in spec.house_rules:
        value, name = options[rule.name], f"rule-{rule.name}"
        field = msgspec.structs.replace(rule, name=name)
        questions.append(Question(field, typed.get(name, str(value)), value != rule.default))
    return questions


def read_rules(
    spec: GameSpec, form: Mapping[str, str], files: Mapping[str, bytes]
) -> dict[str, Any]:
    """The house rules that the form names. Reading an upload blocks."""
    given: dict[str, Any] = {}
    for rule in spec.house_rules:
        if f"rule-{rule.name}" in form:
            given[rule.name] = rule.read(form[f"rule-{rule.name}"])
    for name, upload in spec.uploads.items():
        if f"rule-{name}" in files:
            given[name] = upload.read(files[f"rule-{name}"])
        elif f"reset-{name}" in form:
            given[name] = None
    return given


def upload_notes(spec: GameSpec, files: Mapping[str, bytes]) -> list[str]:
    """How the form's files may have been misread. It blocks."""
    sent = {name: files[f"rule-{name}"] for name in spec.uploads if f"rule-{name}" in files}
    return [note for name, file in sent.items() for note in spec.uploads[name].notes(file)]


def read_settings(form: Mapping[str, str], before: Settings) -> Settings:
    given = msgspec.to_builtins(before)
    given.update({name: form[name].strip() for name in given if form.get(name, "").strip()})
    given["turn_seconds"] = _TURN_SECONDS.read(given["turn_seconds"])
    try:
        return msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"Those table settings cannot be used: {error}.") from None


def first_settings(form: Mapping[str, str]) -> Settings:
    """A new table is in the browser's time zone, if that is one that we know."""
    with suppress(BadInput):
        return read_settings({"timezone": form.get("timezone", "")}, NEW_SETTINGS)
    return NEW_SETTINGS


async def outlooks(table: Table) -> Outlooks:
    """For a table in its lobby."""
    spec, record = table.spec, table.record
    players = max(len(record.places), spec.min_players)

    def work_out() -> Outlooks:
        odds = spec.part("odds")
        found = odds.outlook(table.options, players) if odds else ()
        return {(f"rule-{each.rule}", str(each.value)): each.text for each in found}

    key = (spec, players, hashlib.sha256(record.state).digest(), *record.uploads.values())
    return await asyncio.to_thread(_OUTLOOKS.get, key, work_out)


def _settings(now: Settings) -> list[Field]:
    # A table made through the API may have a value that the lists lack.
    clocks, paces = sorted({*CLOCKS, now.turn_seconds}), sorted({*PACES, now.bot_seconds})
    return [
        Choice(
            name="turn_seconds",
            label="Turn clock",
            help="When it runs out, the default move is played. Anyone can pause it.",
            choices=tuple(clocks),
            labels=tuple(duration(each) if each else "No clock" for each in clocks),
            default=now.turn_seconds,
        ),
        Choice(
            name="real_dice",
            label="Dice",
            choices=("false", "true"),
            labels=("Rolled here, and checkable", "Real ones: we type in what we roll"),
            default=str(now.real_dice).lower(),
        ),
        Choice(
            name="bot_seconds",
            label="Bots move",
            choices=tuple(f"{each:g}" for each in paces),
            labels=tuple(f"After {duration(each)}" if each else "At once" for each in paces),
            default=f"{now.bot_seconds:g}",
        ),
        msgspec.structs.replace(_TIMEZONE, default=now.timezone),
    ]
