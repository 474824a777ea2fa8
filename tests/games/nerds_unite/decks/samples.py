"""One small deck, and ways to save it."""

import csv
import io
import zipfile
from pathlib import Path

import xlsxwriter

from lunchtable.games.nerds_unite.rules.cards import Card

SAVED = Path(__file__).parent / "saved"
CLEAN = (SAVED / "clean.csv").read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(CLEAN))
CARDS = (
    Card("Café Crème Mug", "collectible", 12, "Chipped, but “mint” at heart; naïve.", points=2),
    Card("Retired d20", "collectible", 3, "It knows what it did.", points=1),
    Card("Fear of Gym", "phobia", 4, "Laps."),
    Card("Pep Talk", "inspiration", 2, "You can do it.", removes=2),
    Card("Pop Quiz", "action", 1, "The class groans.", None, None, None, None,
         "everyone draws 1 card", True),
    Card("Action?", "action", 3, "Nothing."),
    Card("Loaded Die", "battle action", 2, "Shh.", effect="add 5 to your roll"),
    Card("Coach Müller", "monster", 1, "Whistles.", hp=62, monster="gym coach"),
    Card("Big Al", "monster", 2, "Looms.", hp=16, monster="bully"),
)  # fmt: skip


def with_rows(*lines):
    """The clean deck and more rows, the first of which is row 11."""
    return (CLEAN + "\n".join(lines)).encode()


def one_page_with(line):
    """A deck that is quick to print."""
    return f"{','.join(HEADER)}\nMug,collectible,7\n{line}".encode()


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets, touch=None, **settings):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True, **settings}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if touch:
            touch(book, sheet)
    return file.getvalue()


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods_with(rows):
    """The deck as LibreOffice saved it, with this XML after its rows."""
    with zipfile.ZipFile(SAVED / "libreoffice.ods") as archive:
        content = archive.read("content.xml").decode()
    return zipped({"content.xml": content.replace("</table:table>", f"{rows}</table:table>")})
