"""The cells of an xlsx or ods workbook.

Spreadsheet libraries lay a sheet out as a full grid, and a file of 1 KB can ask for a grid that
no machine holds. Here only the cells with something in them cost anything, and they are counted.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lunchtable.engine import BadInput

from .sheets import MAX_BYTES, Row, Sheet, Unusable, too_big

_DATE = Unusable("a date or a time")
_UNCALCULATED = Unusable("a formula with no saved result")
_BUILT_IN_DATE_FORMATS = {str(number) for number in (*range(14, 23), 45, 46, 47)}
_DAMAGE = (BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, ValueError)


def read_workbook(data: bytes) -> list[Sheet]:
    """The visible sheets, in order."""
    try:
        package = _Package(data)
        if "content.xml" in package.parts:
            return list(_ods_sheets(package))
        if "xl/workbook.xml" in package.parts:
            return list(_xlsx_sheets(package))
    except BadInput:
        raise
    except (*_DAMAGE, RuntimeError, OverflowError):
        raise BadInput(
            "This workbook is damaged, cut short or locked with a password. "
            "Open it in a spreadsheet and save it again as xlsx, ods or CSV."
        ) from None
    raise BadInput("This is a zip archive, but not a workbook. Save the deck as xlsx, ods or CSV.")


class _Package:
    """The XML files of a workbook, and how much more text they may unpack to."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise too_big(" once unpacked")
        self.parts = {member.filename.replace("\\", "/").lower(): member for member in members}
        self._room = MAX_BYTES

    def take(self, name: str) -> Element:
        """A part's XML, without namespaces. It is empty if the part is missing or was taken."""
        member = self.parts.pop(name.lower(), None)
        if member is None:
            return Element("")
        # Only these two methods can be stopped at the size that the archive declares.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        with self._archive.open(member) as file:
            return _parse(file.read(MAX_BYTES))

    def spend(self, characters: int) -> None:
        """Count text, since a cell can be repeated, or refer to a long string, in a few bytes."""
        self._room -= characters
        if self._room < 0:
            raise too_big(" once unpacked")


def _parse(xml: bytes) -> Element:
    def local(name: str) -> str:
        return name.rpartition(":")[2]

    def refuse_entities(*_: object) -> None:
        raise ValueError("no spreadsheet writes a document type")

    tree = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse_entities
    parser.StartElementHandler = lambda tag, attributes: tree.start(
        local(tag), {local(name): value for name, value in attributes.items()}
    )
    parser.EndElementHandler = lambda tag: tree.end(local(tag))
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    return tree.close()


def _number(text: str) -> str:
    """A stored number as a spreadsheet shows it, to 15 figures."""
    return f"{float(text):.15g}"


def _xlsx_sheets(package: _Package) -> Iterator[Sheet]:
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
        for link in package.take("xl/_rels/workbook.xml.rels")
    }
    strings = [_xlsx_string(item) for item in package.take("xl/sharedStrings.xml")]
    dates = _date_styles(package.take("xl/styles.xml"))
    for sheet in package.take("xl/workbook.xml").iterfind("sheets/sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        rows, number = [], 0
        for row in package.take(paths[sheet.get("id")]).iterfind("sheetData/row"):
            number = int(row.get("r", number + 1))
            cells, column = {}, -1
            for cell in row.iterfind("c"):
                column = _column(cell.get("r", ""), default=column + 1)
                text = _xlsx_cell(cell, strings, dates)
                package.spend(len(text))
                if text.strip():
                    cells[column] = text
            if cells:
                rows.append(Row(number, cells))
        yield Sheet(sheet.get("name", ""), rows)


def _column(reference: str, default: int) -> int:
    number = 0
    for letter in filter(str.isalpha, reference[:3].upper()):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1 if number else default


def _xlsx_cell(cell: Element, strings: list[str], dates: set[str]) -> str:
    kind, value = cell.get("t", "n"), cell.findtext("v", "")
    if kind == "inlineStr":
        return "".join(map(_xlsx_string, cell.iterfind("is")))
    if not value:
        return _UNCALCULATED if kind != "str" and cell.find("f") is not None else ""
    match kind:
        case "s":
            return strings[int(value)]
        case "b":
            return "FALSE" if value == "0" else "TRUE"
        case "e":
            return Unusable(f"the error {value[:20]}")
        case "n":
            return _DATE if cell.get("s") in dates else _number(value)
    return _DATE if kind == "d" else value


def _xlsx_string(item: Element) -> str:
    text = "".join(run.text or "" for run in (*item.iterfind("t"), *item.iterfind("r/t")))
    return re.sub("_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)


def _date_styles(styles: Element) -> set[str]:
    """The styles that show a number as a date: all that tells "1/2" from 46024."""
    formats = _BUILT_IN_DATE_FORMATS | {
        custom.attrib["numFmtId"]
        for custom in styles.iterfind("numFmts/numFmt")
        for code in [custom.get("formatCode", "")[:255].lower()]
        if re.search("[dmyh]", re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", code))
    }
    listed = enumerate(styles.iterfind("cellXfs/xf"))
    return {str(index) for index, style in listed if style.get("numFmtId") in formats}


def _ods_sheets(package: _Package) -> Iterator[Sheet]:
    content = package.take("content.xml")
    hidden = {
        style.get("name")
        for style in content.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    for table in content.iterfind("body/spreadsheet/table"):
        if table.get("style-name", "") in hidden:
            continue
        rows, number = [], 1
        for row in table.iter("table-row"):
            repeats = _repeats(row, "number-rows-repeated")
            if cells := _ods_cells(row, package):
                package.spend((repeats - 1) * sum(len(text) + 20 for text in cells.values()))
                rows += [Row(number + again, cells) for again in range(repeats)]
            number += repeats
        yield Sheet(table.get("name", ""), rows)


def _ods_cells(row: Element, package: _Package) -> dict[int, str]:
    cells: dict[int, str] = {}
    column = 0
    for cell in row:
        repeats = _repeats(cell, "number-columns-repeated")
        text = _ods_cell(cell, package)
        if text.strip():
            package.spend(len(text) + (repeats - 1) * (len(text) + 20))
            cells.update(dict.fromkeys(range(column, column + repeats), text))
        column += repeats
    return cells


def _ods_cell(cell: Element, package: _Package) -> str:
    text = "\n".join(_ods_text(paragraph, package) for paragraph in cell.iterfind("p"))
    match cell.get("value-type"):
        case "float" | "percentage" | "currency" if "value" in cell.attrib:
            return _number(cell.attrib["value"])
        case "date" | "time":
            return _DATE
        case "error":
            return Unusable(f"the error {text[:20]}")
        case None if "formula" in cell.attrib and cell.find("p") is None:
            return _UNCALCULATED
    return text or cell.get("string-value", "")


def _ods_text(element: Element, package: _Package) -> str:
    if element.tag == "s":
        spaces = _repeats(element, "c")
        package.spend(spaces)
        return " " * spaces
    pieces = [{"tab": "\t", "line-break": "\n"}.get(element.tag, element.text or "")]
    for child in element:
        pieces += [_ods_text(child, package), child.tail or ""]
    return "".join(pieces)


def _repeats(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
