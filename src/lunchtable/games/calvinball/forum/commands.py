"""`lunchtable calvinball reply`, `audit` and `open`."""

from collections.abc import Iterator
from typing import Annotated

import typer
from msgspec.structs import asdict

from lunchtable.engine import BadInput
from lunchtable.kit.console import HouseRules, JsonFlag, print_json, read_file, write_file
from lunchtable.kit.decoding import decode
from lunchtable.kit.text import printable

from ..commands import Month, read_month, read_rules
from ..rules.dice import BAG_FLAG, SECRET_BASE
from ..rules.play import Play
from ..rules.state import Position
from ..wording import MONTHS
from . import report
from .allowed import Standing
from .answers import RUN_FIELDS, Answers, named_faces, read_last_post, read_position
from .audit import audit_thread
from .months import KIND_NAMES
from .reading.thread import MAX_BYTES, Thread, read_thread
from .reply import NeedRun, finished, make_reply, opening_draft
from .slips import RECITALS
from .writer import BOTS, ONE_AT_A_TIME

File = Annotated[
    str, typer.Argument(metavar="FILE", help="The pasted text, or - for standard input.")
]
Format = Annotated[
    str, typer.Option("--format", metavar="FORMAT", help="plain, bbcode, or markdown for Discord.")
]
Dice = Annotated[
    str,
    typer.Option(
        "--dice",
        metavar="HOW",
        help="rolled here, or left to the forum: dice-tag, roll-tag, bot, slash or discobot.",
    ),
]
Narration = Annotated[str, typer.Option(help="Your telling. One is suggested if you give none.")]
Seed = Annotated[int | None, typer.Option(help="Get the same dice and suggestion each time.")]
Correction = Annotated[str, typer.Option(metavar="VALUE", help="Correct what was read.")]


def reply(
    file: File,
    month: Month = None,
    recite: Annotated[
        str, typer.Option(help="Your poem or corollary. With none, you decline.")
    ] = "",
    narration: Narration = "",
    form: Format = "plain",
    dice: Dice = "rolled",
    penalty: Annotated[int, typer.Option(help="Qs to dock from the last post's run.")] = 0,
    reason: Annotated[str, typer.Option(help="Why, under --option penalties=any-post.")] = "",
    go_on_from: Annotated[
        str,
        typer.Option(
            "--from", metavar="STANDING", help="posted or corrected, if the thread has a slip."
        ),
    ] = "",
    last_run: Annotated[
        str, typer.Option(metavar="RUN", help='If it was not pasted, such as "Hobbes 14 Boogy".')
    ] = "",
    swap_action: Annotated[int | None, typer.Option(help="Bag Flag: play this Action.")] = None,
    call_rule: Annotated[int | None, typer.Option(help="Bag Flag: call on this Rule.")] = None,
    badminton: Annotated[
        bool, typer.Option("--badminton", help="Bag Flag: play a Badminton Return.")
    ] = False,
    invent: Annotated[str, typer.Option(metavar="NAME", help="Bag Flag: invent an action.")] = "",
    invent_rule: Annotated[str, typer.Option(metavar="NAME", help="Bag Flag: invent a Rule.")] = "",
    demand: Annotated[str, typer.Option(help="What the invented Rule demands.")] = "",
    effect: Annotated[
        str,
        typer.Option(help='What either does: any of reverse, swap, halve, double, "+5" or "-5".'),
    ] = "",
    ball: Correction = "",
    calvin: Correction = "",
    hobbes: Correction = "",
    action: Correction = "",
    rule: Correction = "",
    distance: Correction = "",
    direction: Correction = "",
    possession: Correction = "",
    option: HouseRules = None,
    seed: Seed = None,
    json: JsonFlag = False,
) -> None:
    """Write your reply to a forum post, or to the last post of a thread."""
    rules = read_rules(option)
    thread, misread = _thread(file)
    audited = audit_thread(thread, rules)
    last = read_last_post(thread, audited, go_on_from.lower())
    corrections = {"ball": ball, "calvin": calvin, "hobbes": hobbes, "action": action, "rule": rule}
    corrections |= {"distance": distance, "direction": direction, "possession": possession}
    answers = last.answers | {name: text.lower() for name, text in corrections.items() if text}
    if unsettled := last.unsettled(answers):
        advice = [f"{why} Give {', '.join(f'--{n}' for n in names)}." for why, names in unsettled]
        raise BadInput("\n".join(["The last post cannot be read in full.", *advice]))
    position = read_position(answers)
    answers |= {"recital": recite, "narration": narration, "reason": reason, **_run(last_run)}
    answers |= {"penalty": str(penalty), "format": form.lower(), "dice": dice.lower()}
    flags = {
        "swap-action": {} if swap_action is None else {"flag_action": str(swap_action)},
        "call-rule": {} if call_rule is None else {"flag_rule": str(call_rule)},
        "badminton": {"flag": "badminton"} if badminton else {},
    }
    if invent_rule or demand:
        flags["invent-rule"] = _invention("new_rule", invent_rule, effect, demand=demand)
    if invent or (effect and "invent-rule" not in flags):
        flags["invent"] = _invention("flag", invent, effect)
    answers |= _one_flag(position, flags)
    try:
        made = make_reply(position, answers, rules, read_month(month), seed)
    except NeedRun as error:
        raise BadInput(f'{error} Give it as in --last-run "Hobbes 14 Boogy".') from None
    post = finished(made.draft, answers)
    warnings = [*last.warnings, *_assumptions(made.play, month, recite), *_bot_advice(dice)]
    if audited.is_disputed and not go_on_from:
        corrected = report.standings(audited)["corrected"]
        warnings.append(
            f"This goes on from the standing as posted. As corrected, it is {corrected}: "
            "--from corrected goes on from that."
        )
    assert position.rolls
    read: dict[str, int | str] = {
        "ball": position.ball,
        "calvin": position.calvin,
        "hobbes": position.hobbes,
    }
    read |= named_faces(asdict(position.rolls))
    if json:
        print_json({"read": read, "post": post, "warnings": misread + warnings})
        return
    shown = ", ".join(f"{name} {answers[name]}" for name in read)
    for line in [f"Read: {shown}.", *warnings, ""]:
        typer.echo(printable(line), err=True)
    _print(post)


def audit(
    file: File,
    month: Annotated[
        int | None,
        typer.Option(min=1, max=12, help="The month of play. Worked out if not given."),
    ] = None,
    option: HouseRules = None,
    json: JsonFlag = False,
) -> None:
    """Check each post of a forum thread against its dice. Exits 1 if any disagrees."""
    thread, misread = _thread(file)
    audited = audit_thread(thread, read_rules(option), month)
    if json:
        warnings = [warning for post in thread.posts for warning in post.warnings]
        print_json(
            {
                "posts": len(audited.posts),
                "verdicts": [checked.verdict for checked in audited.posts],
                "reasons": [checked.reason for checked in audited.posts],
                "posted": _keyed(audited.posted),
                "corrected": _keyed(audited.corrected),
                "findings": audited.findings,
                "ties": audited.ties,
                "correction": report.correction(audited),
                "months": [KIND_NAMES[kind] for kind in audited.month_kinds],
                "warnings": misread + warnings + audited.notes + report.caveats(audited),
            }
        )
    else:
        _print(printable(report.as_text(audited)))
    if audited.findings or audited.ties:
        raise typer.Exit(1)


def opening(
    narration: Narration = "",
    form: Format = "plain",
    dice: Dice = "rolled",
    seed: Seed = None,
    json: JsonFlag = False,
) -> None:
    """Write the post that opens a game on a forum."""
    post = finished(opening_draft(narration, seed), {"format": form.lower(), "dice": dice.lower()})
    if json:
        print_json({"post": post})
    else:
        for advice in _bot_advice(dice):
            typer.echo(advice, err=True)
        _print(post)


def _thread(file: str) -> tuple[Thread, list[str]]:
    """With any warning about the file's encoding, which is also printed at once."""
    data = read_file(file, MAX_BYTES)
    try:
        text, warning = decode(data)
        if warning:
            typer.echo(warning, err=True)
        return read_thread(text), [warning] if warning else []
    except BadInput as error:
        raise BadInput(f"{'Standard input' if file == '-' else file}: {error}") from None


def _print(text: str) -> None:
    """In UTF-8, which a file on Windows would otherwise not get."""
    write_file("-", f"{text}\n".encode(errors="replace"))


def _bot_advice(dice: str) -> list[str]:
    return [ONE_AT_A_TIME] if dice.lower() in BOTS else []


def _keyed(standing: Standing) -> dict[str, int | None]:
    calvin, hobbes = standing.goals or (None, None)
    return {"ball": standing.ball, "calvin": calvin, "hobbes": hobbes}


def _run(words: str) -> Answers:
    if not words:
        return {}
    parts = words.replace(",", " ").title().split()
    if len(parts) != 3:
        raise BadInput('--last-run takes who ran, how far and which way: "Hobbes 14 Boogy".')
    run = {field.name: part for field, part in zip(RUN_FIELDS, parts, strict=True)}
    return run | {"last_play": ""}  # whatever the thread showed, it was of another run


def _one_flag(position: Position, flags: dict[str, dict[str, str]]) -> Answers:
    chosen = [flag for flag, answers in flags.items() if answers]
    if not chosen:
        return {}
    if len(chosen) > 1:
        raise BadInput(f"The Bag Flag makes one change: choose --{chosen[0]} or --{chosen[1]}.")
    if position.rolls and position.rolls.rule != BAG_FLAG:
        raise BadInput(f"--{chosen[0]} needs the Bag Flag, but the Rule roll was not {BAG_FLAG}.")
    return {"flag": chosen[0], **flags[chosen[0]]}


def _invention(prefix: str, name: str, effect: str, **answers: str) -> dict[str, str]:
    parts = {"reverse": "direction", "swap": "possession", "halve": "scale", "double": "scale"}
    for word in effect.lower().replace(",", " ").split():
        part = parts.get(word, "extra")
        if part in answers or not (word in parts or word.lstrip("+-").isdecimal()):
            raise BadInput(f'--effect cannot use {word[:40]!r}. Try "reverse swap double +5".')
        answers[part] = word
    return {f"{prefix}_{part}": text for part, text in {**answers, "name": name}.items()}


def _assumptions(play: Play, month: int | None, recital: str) -> Iterator[str]:
    if play.rule == SECRET_BASE and not month:
        yield f"The Secret Base is played in {MONTHS[play.month - 1]}. --month changes that."
    if play.rule in RECITALS and not play.recited:
        yield f"The {RECITALS[play.rule]} is declined. --recite gives one."
    if recital.strip() and not play.recited:
        yield "This Rule asks for no poem or corollary, so --recite changes nothing in the play."
    if play.rolls.rule == BAG_FLAG and not play.flag:
        yield "The Bag Flag is declined. --help lists the ways to use it."
