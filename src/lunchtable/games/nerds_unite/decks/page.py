"""The deck page: check, download or print the built-in deck or an uploaded one."""

from collections.abc import Sequence
from threading import Lock

from lunchtable.engine import BadInput
from lunchtable.kit.pages import Download, Show, Visit

from .. import wording
from ..rules.cards import KINDS, MONSTERS, Deck
from ..rules.effects import VOCABULARY, WHO
from .builtin import builtin_deck
from .files.reading import check_deck
from .files.report import Report
from .files.writing import write_csv, write_xlsx
from .printing.pdf import Printed, print_deck

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PRINTER = Lock()
"""A large deck takes seconds to print, and the tables must not wait behind several."""
_SECONDS_IN_QUEUE = 5


def deck_page(visit: Visit) -> Show | Download:
    try:
        report = _checked(visit)
    except BadInput as error:
        return _show(visit, None, str(error))
    if report.problems:
        return _show(visit, report)
    deck = Deck(report.cards)
    match visit.form.get("do"):
        case "csv":
            return Download("deck.csv", "text/csv", write_csv(deck, for_excel=True))
        case "xlsx":
            return Download("deck.xlsx", _XLSX, write_xlsx(deck))
        case "print" | "print-anyway" as asked if visit.posted:
            try:
                printed = _print(deck, visit)
            except BadInput as error:
                return _show(visit, report, str(error))
            if printed.warnings and asked == "print":
                return _show(visit, report, warnings=printed.warnings)
            return Download("nerds-unite-cards.pdf", "application/pdf", printed.pdf)
    return _show(visit, report)


def _checked(visit: Visit) -> Report:
    """A file just chosen, or the deck that the page carries from the last one, or ours."""
    if visit.form.get("do") == "check":
        if not visit.files.get("file"):
            raise BadInput("Choose a file that has some cards in it first.")
        return check_deck(visit.files["file"])
    if carried := visit.form.get("deck"):
        return check_deck(carried.encode(errors="replace"))
    return Report(builtin_deck().cards)


def _print(deck: Deck, visit: Visit) -> Printed:
    if not _PRINTER.acquire(timeout=_SECONDS_IN_QUEUE):
        raise BadInput("Someone else's deck is being printed. Try again in a moment.")
    try:
        letter = visit.form.get("paper") == "letter"
        return print_deck(deck, "letter" if letter else "a4", backs="backs" in visit.form)
    finally:
        _PRINTER.release()


def _show(
    visit: Visit, report: Report | None, problem: str = "", warnings: Sequence[str] = ()
) -> Show:
    deck = Deck(report.cards) if report and not report.problems else None
    uploaded = visit.form.get("do") == "check" or bool(visit.form.get("deck"))
    context = {
        "report": report,
        "deck": deck,
        "uploaded": uploaded,
        "carried": write_csv(deck).decode() if deck and uploaded else "",
        "problem": problem,
        "warnings": warnings,
        "typed": visit.form,
        "vocabulary": VOCABULARY,
        "who": WHO,
        "kinds": KINDS,
        "monsters": MONSTERS,
        "wording": wording,
    }
    return Show("deck.html", context, 400 if problem or not deck else 200)
