"""`lunchtable calvinball reply`, `audit` and `open`."""

from typing import Annotated

import typer

from lunchtable.engine import BadInput
from lunchtable.kit.console import HouseRules, JsonFlag, print_json, read_file
from lunchtable.kit.decoding import decode
from lunchtable.kit.text import printable

from ..commands import Month, read_month, read_rules
from ..rules.dice import BAG_FLAG, COINS, COROLLARY, POEM, SECRET_BASE
from ..rules.play import Play
from ..rules.state import Position
from ..wording import MONTHS
from .audit import Audit, audit_thread
from .months import KIND_NAMES
from .reading.thread import MAX_BYTES, Thread, read_thread
from .reply import NeedRun, finished, make_reply, opening_draft
from .standing import Answers, read_position, read_standing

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
        help="rolled here, or left to the forum: dice-tag, roll-tag or bot.",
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
    penalty: Annotated[int, typer.Option(help="Qs to dock for the last post's corollary.")] = 0,
    last_run: Annotated[
        str, typer.Option(metavar="RUN", help='If it was not pasted, such as "Hobbes 14 Boogy".')
    ] = "",
    swap_action: Annotated[int | None, typer.Option(help="Bag Flag: play this Action.")] = None,
    call_rule: Annotated[int | None, typer.Option(help="Bag Flag: call on this Rule.")] = None,
    badminton: Annotated[
        bool, typer.Option("--badminton", help="Bag Flag: play a Badminton Return.")
    ] = False,
    invent: Annotated[str, typer.Option(metavar="NAME", help="Bag Flag: invent an action.")] = "",
    effect: Annotated[
        str,
        typer.Option(help='What --invent does: any of reverse, swap, halve, double, "+5" or "-5".'),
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
    standing = read_standing(thread, rules)
    corrections = {"ball": ball, "calvin": calvin, "hobbes": hobbes, "action": action, "rule": rule}
    corrections |= {"distance": distance, "direction": direction, "possession": possession}
    answers = standing.answers | {name: text.lower() for name, text in corrections.items() if text}
    if unsettled := standing.unsettled(answers):
        advice = [f"{why} Give {', '.join(f'--{n}' for n in names)}." for why, names in unsettled]
        raise BadInput("\n".join(["The last post cannot be read in full.", *advice]))
    position = read_position(answers)
    answers |= {"recital": recite, "narration": narration, "penalty": str(penalty)}
    answers |= {"format": form.lower(), "dice": dice.lower(), **_run(last_run)}
    answers |= _flag(position, swap_action, call_rule, badminton, invent, effect)
    try:
        made = make_reply(position, answers, rules, read_month(month), seed)
    except NeedRun as error:
        raise BadInput(f'{error} Give it as in --last-run "Hobbes 14 Boogy".') from None
    post = finished(made.draft, answers)
    warnings = standing.warnings + _assumptions(made.play, month, recite)
    read = _as_read(position)
    if json:
        print_json({"read": read, "post": post, "warnings": misread + warnings})
        return
    shown = ", ".join(f"{name} {answers[name]}" for name in read)
    for line in [f"Read: {shown}.", *warnings, ""]:
        typer.echo(printable(line), err=True)
    typer.echo(post)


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
    report = audit_thread(thread, read_rules(option), month)
    findings = report.findings
    if json:
        warnings = [warning for checked in report.posts for warning in checked.post.warnings]
        print_json(
            {
                "posts": len(report.posts),
                "findings": findings,
                "months": [KIND_NAMES[kind] for kind in report.month_kinds],
                "warnings": misread + warnings + report.notes,
            }
        )
    else:
        typer.echo(printable("\n".join(_report_lines(report))))
    if findings:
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
        typer.echo(post)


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


def _run(words: str) -> Answers:
    if not words:
        return {}
    parts = words.replace(",", " ").title().split()
    if len(parts) != 3:
        raise BadInput('--last-run takes who ran, how far and which way: "Hobbes 14 Boogy".')
    names = ("last_carrier", "last_distance", "last_toward", "last_play")
    return dict(zip(names, [*parts, ""], strict=True))


def _flag(
    position: Position,
    action: int | None,
    rule: int | None,
    badminton: bool,
    name: str,
    effect: str,
) -> Answers:
    used = {
        "swap-action": action is not None,
        "call-rule": rule is not None,
        "badminton": badminton,
        "invent": bool(name or effect),
    }
    chosen = [flag for flag, given in used.items() if given]
    if not chosen:
        return {}
    if len(chosen) > 1:
        raise BadInput(f"The Bag Flag makes one change: choose --{chosen[0]} or --{chosen[1]}.")
    if position.rolls and position.rolls.rule != BAG_FLAG:
        raise BadInput(f"--{chosen[0]} needs the Bag Flag, but the Rule roll was not {BAG_FLAG}.")
    answers = {"flag": chosen[0], "flag_action": str(action), "flag_rule": str(rule)}
    parts = {"reverse": "direction", "swap": "possession", "halve": "scale", "double": "scale"}
    for word in effect.lower().replace(",", " ").split():
        part = f"flag_{parts.get(word, 'extra')}"
        if part in answers or not (word in parts or word.lstrip("+-").isdecimal()):
            raise BadInput(f'--effect cannot use {word[:40]!r}. Try "reverse swap double +5".')
        answers[part] = word
    return answers | {"flag_name": name}


def _as_read(position: Position) -> dict[str, int | str]:
    rolls = position.rolls
    assert rolls
    return {
        "ball": position.ball,
        "calvin": position.calvin,
        "hobbes": position.hobbes,
        "action": rolls.action,
        "rule": rolls.rule,
        "distance": rolls.distance,
        "direction": COINS[rolls.direction],
        "possession": COINS[rolls.possession],
    }


def _assumptions(play: Play, month: int | None, recital: str) -> list[str]:
    said = []
    if play.rule == SECRET_BASE and not month:
        said.append(f"The Secret Base is played in {MONTHS[play.month - 1]}. --month changes that.")
    if play.rule in (POEM, COROLLARY) and not play.recited:
        said.append(
            f"The {'poem' if play.rule == POEM else 'corollary'} is declined. --recite gives one."
        )
    if recital.strip() and not play.recited:
        said.append(
            "This Rule asks for no poem or corollary, so --recite changes nothing in the play."
        )
    if play.rolls.rule == BAG_FLAG and not play.flag:
        said.append("The Bag Flag is declined. --help lists the ways to use it.")
    return said


def _report_lines(report: Audit) -> list[str]:
    lines = []
    for checked in report.posts:
        post = checked.post
        lines.append(
            f"Post {checked.number}{f' by {post.author}' if post.author else ''} ({post.place})"
        )
        lines.append(f"  Claims: {checked.claimed}")
        if checked.allowed:
            lines.append(f"  The dice allow: {checked.allowed}")
        lines += [f"  ! {problem.kind}: {problem.message}" for problem in checked.problems]
        lines += [f"  Note: {warning}" for warning in post.warnings]
    return [*lines, "", *report.notes, report.season, report.verdict]
