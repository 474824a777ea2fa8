"""The typeface of printed cards, and text that shrinks until it fits."""

import logging
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

import pymupdf_fonts
from fpdf import FPDF
from msgspec import Struct

Style = Literal["", "B", "I"]
Colour = tuple[int, int, int]

_NOTO_SANS: dict[Style, str] = {"": "notos", "B": "notosbo", "I": "notosit"}
_NOTO_SYMBOLS = ("symbol2", "symbol1", "math")
_MM_PER_POINT = 25.4 / 72
_LEADING = 1.22
_BASELINE = 0.79
_SHRINK = 0.95
_CRAMPED = 0.6
"""Below this share of its size, text gives up its line breaks, and long words are split."""

# It reports each table of hints that it leaves out of an embedded font.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


class Passage(Struct, frozen=True):
    text: str
    style: Style
    size: float
    """In points, when there is room."""
    colour: Colour


class SetLine(Struct, frozen=True):
    passage: Passage
    text: str
    size: float

    @property
    def height(self) -> float:
        return self.size * _MM_PER_POINT * _LEADING * (1 if self.text else 0.5)


class Lettering:
    def __init__(self, pdf: FPDF, folder: Path, text: str) -> None:
        """Load the fonts that `text` needs. fpdf2 reads them from files, which go in `folder`."""
        self._pdf = pdf
        self._folder = folder
        self._widths: dict[tuple[Style, str], float] = {}
        self._borrowed: dict[str, str] = {}
        """The font of each character that Noto Sans lacks."""
        letters = {x for x in unicodedata.normalize("NFC", text) if not x.isspace()}
        invisible = set(filter(_is_invisible, letters))
        styles = [self._load("body", style, font) for style, font in _NOTO_SANS.items()]
        lacking = letters - invisible - set.intersection(*styles)
        for font in _NOTO_SYMBOLS:
            if lacking:
                found = lacking & self._load(font, "", font)
                self._borrowed |= dict.fromkeys(found, font)
                lacking -= found
        self.missing = sorted(lacking)
        self._stand_ins = str.maketrans(
            dict.fromkeys(lacking, "\ufffd") | dict.fromkeys(invisible, "")
        )

    def fit(self, passages: Sequence[Passage], width: float, height: float) -> list[SetLine]:
        """The passages in lines, all shrunk alike as far as they must be to fit a box in mm."""
        scale = 1.0
        while True:
            lines: list[SetLine] = []
            for passage in passages:
                size = passage.size * scale
                if lines and passage.text:
                    lines.append(SetLine(passage, "", size))
                wrapped = self._wrap(passage, width / size, cramped=scale < _CRAMPED)
                lines += [SetLine(passage, text, size) for text in wrapped]
            narrow = all(self._width(x.passage.style, x.text) * x.size <= width for x in lines)
            if narrow and sum(line.height for line in lines) <= height:
                return lines
            scale *= _SHRINK

    def draw(
        self, lines: Sequence[SetLine], left: float, top: float, width: float, height: float
    ) -> None:
        """Centre the lines in a box."""
        top += (height - sum(line.height for line in lines)) / 2
        for line in lines:
            style = line.passage.style
            x = left + (width - self._width(style, line.text) * line.size) / 2
            self._pdf.set_text_color(line.passage.colour)
            for _, letters in groupby(line.text, self._borrowed.get):
                run = "".join(letters)
                advance = self._width(style, run) * line.size
                self._choose_font(style, run[0], line.size)
                self._pdf.text(x, top + line.height * _BASELINE, run)
                x += advance
            top += line.height

    def write(self, passage: Passage, left: float, top: float, width: float, height: float) -> None:
        self.draw(self.fit([passage], width, height), left, top, width, height)

    def _wrap(self, passage: Passage, room: float, *, cramped: bool) -> Iterator[str]:
        text = unicodedata.normalize("NFC", passage.text).translate(self._stand_ins)
        for paragraph in [text] if cramped and text else text.splitlines():
            line, used = "", 0.0
            for word in paragraph.split():
                too_long = cramped and self._width(passage.style, word) > room
                for piece in [" " + word[0], *word[1:]] if too_long else [" " + word]:
                    width = self._width(passage.style, piece)
                    if line and used + width > room:
                        yield line.lstrip()
                        line, used = "", 0.0
                    line, used = line + piece, used + width
            yield line.lstrip()

    def _width(self, style: Style, text: str) -> float:
        """In mm at a size of one point. Cards are set without kerning, so letters just add up."""
        total = 0.0
        for letter in text:
            if (style, letter) not in self._widths:
                self._choose_font(style, letter, 1)
                self._widths[style, letter] = self._pdf.get_string_width(letter)
            total += self._widths[style, letter]
        return total

    def _choose_font(self, style: Style, letter: str, size: float) -> None:
        # fpdf2's own fallback fonts leave the wrong font set for the lines that follow.
        borrowed = self._borrowed.get(letter)
        self._pdf.set_font(borrowed or "body", "" if borrowed else style, size)

    def _load(self, family: str, style: Style, font: str) -> set[str]:
        path = self._folder / f"{font}.ttf"
        path.write_bytes(pymupdf_fonts.myfont(font))
        self._pdf.add_font(family, style, path)
        return set(map(chr, getattr(self._pdf.fonts[family + style], "cmap", ())))


def _is_invisible(letter: str) -> bool:
    """Joiners and variation selectors only adjust their neighbours."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"
