"""The deck page: check, play, weigh, print or download the built-in deck or an uploaded one."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lunchtable.engine import BadInput, Number
from lunchtable.kit.pages import Download, OpenTable, Show, Simulate, Visit

from ..board import face
from ..rules.cards import KINDS, MONSTERS, Deck
from ..rules.effects import VOCABULARY, WHO
from .builtin import builtin_deck
from .files.reading import check_deck, name_from
from .files.report import Report
from .files.writing import write_csv, write_xlsx
from .printing.pdf import SHAPED, Paper, Printed, print_deck, words_on

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MOST_SHAPED = 50_000
"""Letters on cards with other scripts or emoji, which take ten times as long to set."""


def deck_page(visit: Visit) -> Show | Download | OpenTable | Simulate:
    report = None
    try:
        report = _checked(visit)
        # Whoever has just chosen a file reads any doubts about it before going on.
        if report.problems or report.notes:
            return _show(visit, report)
        return _answer(visit, report)
    except BadInput as error:
        return _show(visit, report, str(error))


def _checked(visit: Visit) -> Report:
    """A file just chosen, or the deck that the page carries from the last one, or ours."""
    if "file" in visit.files:
        return check_deck(visit.files["file"])
    if carried := visit.form.get("deck"):
        report = check_deck(carried.encode(errors="replace"))
        return replace(report, name=name_from(visit.form.get("deck-name", "")), notes=())
    return Report(builtin_deck().cards)


def _answer(visit: Visit, report: Report) -> Show | Download | OpenTable | Simulate:
    deck, form = report.deck(), visit.form
    match form.get("do"):
        case "check" if "file" not in visit.files:
            raise BadInput("Choose a file first.")
        case "csv":
            return Download("deck.csv", "text/csv", write_csv(deck, for_excel=True))
        case "xlsx":
            return Download("deck.xlsx", _XLSX, write_xlsx(deck))
        case "play" if visit.posted:
            if not form.get("your-name", "").strip():
                raise BadInput("Type your name, to play with this deck.")
            return OpenTable(form["your-name"], {"deck": deck})
        case "weigh" if visit.posted:
            seats = Number(label="Players", min=2, max=report.seats, required=True)
            name = f"“{deck.name}”" if deck.name else "this deck"
            players, names = seats.read(form.get("players")), ("the built-in deck", name)
            back = {"deck": _carried(visit, deck), "deck-name": deck.name, "players": str(players)}
            return Simulate(f"Is {name} fair?", {"deck": deck}, players, names, back)
        case "print" | "print-anyway" as asked if visit.posted:
            printed = _print(deck, form)
            if printed.warnings and asked == "print":
                return _show(visit, report, warnings=printed.warnings)
            return Download("nerds-unite-cards.pdf", "application/pdf", printed.pdf)
    return _show(visit, report)


def _print(deck: Deck, form: Mapping[str, str]) -> Printed:
    words = ((words_on(card), card.copies) for card in deck.cards)
    if sum(len(text) * copies for text, copies in words if SHAPED.search(text)) > _MOST_SHAPED:
        raise BadInput(
            f"This page prints up to {_MOST_SHAPED:,} characters of cards that have other scripts "
            "or emoji. Print the deck in parts."
        )
    paper: Paper = "letter" if form.get("paper") == "letter" else "a4"
    return print_deck(deck, paper, backs="backs" in form)


def _is_uploaded(visit: Visit) -> bool:
    return bool(visit.files or visit.form.get("deck"))


def _carried(visit: Visit, deck: Deck) -> str:
    return write_csv(deck).decode() if _is_uploaded(visit) else ""


def _show(
    visit: Visit, report: Report | None, problem: str = "", warnings: Sequence[str] = ()
) -> Show:
    deck = report.deck() if report and not report.problems else None
    sound = report.cards if report else ()
    faces = Deck(sound).faces
    context = {
        "report": report,
        "ready": bool(deck),
        "faces": [face(faces[row]) for row in range(len(sound))],
        "uploaded": _is_uploaded(visit),
        "carried": _carried(visit, deck) if deck else "",
        "problem": problem,
        "warnings": warnings,
        "typed": dict(visit.form),
        "vocabulary": VOCABULARY,
        "who": WHO,
        "kinds": KINDS,
        "monsters": MONSTERS,
    }
    return Show("deck.html", context, 400 if problem or not deck else 200)
