import html
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from lunchtable.kit.markup import escape_bbcode, escape_markdown, escape_plain

PIECES = [
    *"\\`*_~|[]()<>#-+=!&;:.1a \n\t",
    "```",
    "<b>",
    "&amp;",
    "    ",
    "1. ",
    "---",
    "http://a.b",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_markdown_shows_exactly_what_was_typed(text):
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(escape_markdown(text))
    spans = [span for block in blocks for span in block.children or []]
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {span.type for span in spans} <= {
        "text",
        "softbreak",
        "hardbreak",
        "link_open",
        "link_close",
    }
    shown = "".join(span.content for span in spans).replace("\u200b", "")
    assert "".join(unquote(shown).split()) == "".join(text.split())


@pytest.mark.parametrize("escape", [escape_markdown, escape_bbcode])
@pytest.mark.parametrize(
    "live",
    [
        "@everyone",
        "http://a.b/@everyone",
        "http://a.b[/code]",
        "<@123>",
        "<script",
        "[/code]",
        "\x1b",
    ],
)
def test_nothing_live_is_left(escape, live):
    assert live not in escape(f"a {live} b")


@pytest.mark.parametrize("escape", [escape_markdown, escape_bbcode])
def test_ordinary_prose_is_untouched(escape):
    prose = "Life is a well-worn sled (mostly), isn't it?\n3.5 hills & 2 < 3 trees!"
    assert escape(prose) == prose


@pytest.mark.parametrize(
    "url", ["https://a.test/Calvin_and_Hobbes_(comic)", "https://a.test/@51.5,~x?a=*&b=$1#c_d"]
)
def test_a_link_stays_whole(url):
    words = f"See {url}, *please* (or {url})."
    assert escape_plain(words) == escape_bbcode(words) == words
    assert MarkdownIt().render(escape_markdown(words)).count(f'href="{html.escape(url)}"') == 2
