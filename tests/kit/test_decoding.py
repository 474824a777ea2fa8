import codecs
import random

import pytest

from lunchtable.engine.errors import BadInput
from lunchtable.kit.decoding import decode

WESTERN = "Zoë’s café – “naïve”\r\n1d6=4\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_without_a_warning(encoding):
    assert decode(WESTERN.encode(encoding)) == (WESTERN, "")


def test_big_endian_mark():
    assert decode(codecs.BOM_UTF16_BE + WESTERN.encode("utf-16-be")) == (WESTERN, "")


@pytest.mark.parametrize("text", ["Pokémon", f"Calvin runs to the corner.\n{WESTERN}"])
def test_windows_1252_is_read_and_named(text):
    read, warning = decode(text.encode("cp1252"))
    assert read == text
    assert "Windows-1252" in warning
    assert "é" in warning


def test_an_accent_far_into_a_file_is_not_missed():
    text = "The ball rolls on.\n" * 20_000 + "Pokémon"
    assert decode(text.encode()) == (text, "")


@pytest.mark.parametrize(("word", "encoding"), [("Pokémon", "mac-roman"), ("Książka", "cp1250")])
def test_a_guess_is_shown_whether_or_not_it_is_right(word, encoding):
    read, warning = decode(f"name,kind\n{word},collectible\n".encode(encoding))
    assert read.split()[1] in warning


def test_another_alphabet_is_recognised():
    text = "Жизнь похожа на коробку конфет: никогда не знаешь, какая начинка тебе попадётся.\n" * 3
    read, warning = decode(text.encode("cp1251"))
    assert read == text
    assert "Windows-1251: “Жизнь похожа" in warning


def test_nothing_is_empty_text():
    assert decode(b"") == ("", "")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(100), random.Random(1).randbytes(4000)]
)
def test_binary_is_refused(data):
    with pytest.raises(BadInput, match="not a text file"):
        decode(data)


@pytest.mark.parametrize(
    "data", [WESTERN.encode("utf-16")[:-1], "1d20 ⇒ 13 “so” ⇒ ".encode() + b"caf\xe9 au lait"]
)
def test_damaged_text_is_refused_or_shown(data):
    try:
        said = decode(data).warning
    except BadInput as error:
        said = str(error)
    assert "UTF-8." in said
