import pytest

from lunchtable.engine import BadInput
from lunchtable.games.calvinball.rules.field import diagram, line_name, read_line


@pytest.mark.parametrize(
    ("ball", "name"),
    [
        (1, "Oogy 1"),
        (20, "Oogy 20"),
        (29, "Oogy 29"),
        (30, "30"),
        (34, "Boogy 26"),
        (59, "Boogy 1"),
    ],
)
def test_lines_are_named_from_the_nearer_end(ball, name):
    assert line_name(ball) == f"the {name}-Q line"


def test_a_new_match_is_drawn_as_the_game_draws_it():
    assert diagram(30).splitlines() == [
        "++++++O---------|---------|---------%---------|---------|---------O",
        "Oogy++O-----------------------------x-----------------------------O Boogy",
        "++++++O---------|---------|---------%---------|---------|---------O",
    ]


def test_the_diagram_has_one_character_a_q_and_a_dash_where_the_ball_is_not():
    for ball in range(1, 60):
        field = diagram(ball).splitlines()[1].removeprefix("Oogy++").removesuffix(" Boogy")
        assert field.index("x") == ball
        assert field.replace("x", "-") == "O" + "-" * 59 + "O"


def test_every_line_name_reads_back():
    assert [read_line(line_name(ball)) for ball in range(1, 60)] == list(range(1, 60))


@pytest.mark.parametrize(
    ("typed", "ball"),
    [
        ("oogy20", 20),
        ("  BOOGY  26 ", 34),
        ("Boogy\u00a026–Q", 34),
        ("Boogy-26", 34),
        ("26 Boogy", 34),
        ("Boogy 30", 30),
        ("30-Q", 30),
        ("34", 34),
        ("Midfield", 30),
        ("the centre", 30),
        ("17Q (Oogy)", 17),
        ("The Boogy 17—Q line.", 43),
    ],
)
def test_lines_are_read_as_people_type_them(typed, ball):
    assert read_line(typed) == ball


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("", "not a line"),
        ("Woogy 3", "not a line"),
        ("-4", "not a line"),
        ("Oogy .5", "not a line"),
        ("Oogy 2 0", "not a line"),
        ("Oogy 5 Boogy", "not a line"),
        ("9" * 5000, "not a line"),
        ("Oogy 0", "lines 1 to 30"),
        ("Boogy 31", "lines 1 to 30"),
        ("60", "between 1 and 59"),
        ("the 20-Q line", "which end"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_line_is_refused_with_the_reason(typed, problem):
    with pytest.raises(BadInput, match=problem):
        read_line(typed)
