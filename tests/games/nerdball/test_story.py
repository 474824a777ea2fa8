from lunchtable.games.nerdball.rules.game import Nerdball
from lunchtable.games.nerdball.rules.moves import Epilogue, Name, Reroll, Tell, Throw, Veil
from lunchtable.games.nerdball.rules.options import HouseRules
from lunchtable.games.nerdball.story import tell
from lunchtable.kit.story import Facts, Paragraph, Quote
from tests.games.nerdball.gym import SHEET, Diary, gym
from tests.support.scripted import NAMES, scripted


def blocks(diary, kind):
    return [b for b in tell(diary.game.view(None), NAMES, diary.log) if isinstance(b, kind)]


def test_a_page_has_the_dodge_and_a_crossed_out_flashback_and_the_bench_has_neither():
    diary = Diary(gym())
    diary.play(Throw(8), 6, 3)
    diary.play(Tell("Cake"))
    diary.play(Throw(8), 2, 5)
    diary.play(Reroll(1, "nerd"), 3)
    diary.play(Name("Kevin", "I sneezed"))
    diary.play(Tell("Soup", earlier=1, casualty=1))
    cake, dodge, soup = blocks(diary, Quote)
    assert (cake.text, cake.crossed_out, soup.crossed_out) == ("Cake", True, False)
    assert dodge == Quote("I sneezed", "How Polly dodged, told by Ada")
    assert "connected to flashback 1, featuring Kevin" in soup.caption
    assert blocks(diary, Facts) == [Facts([("Kevin", "Hit by Brick. Named by Ada.")])]


def test_only_someone_who_threw_again_played_on_as_a_bully():
    last, earlier = Diary(gym(box=[12])), Diary(gym())
    last.play(Throw(8), 1, 5)
    assert blocks(last, Paragraph)[1].text == "Played by Ada. Knocked out."
    earlier.play(Throw(8), 1, 5)
    earlier.play(Throw(6), 2, 5)
    earlier.play(Name("Kevin", "A thump"))
    assert blocks(earlier, Paragraph)[1].text.endswith("Knocked out, and played on as a bully.")
    assert blocks(earlier, Quote)[0].caption == "What Polly saw from the bench, told by Ada"


def test_each_line_is_credited_to_whoever_wrote_it():
    diary = Diary(Nerdball.start(1, HouseRules(), scripted()))
    diary.game.box = [8]
    diary.play(SHEET, by="clock")
    assert blocks(diary, Paragraph)[1].text.startswith("Played for Ada by the clock.")
    diary.play(Throw(8), 2, 5)
    diary.play(Name("Kevin", "I sneezed"), by="bot")
    diary.play(Veil(), by="clock")
    diary.play(Epilogue("Fin"))
    assert blocks(diary, Paragraph)[1].text.startswith(
        "Played by Ada, and at times by a bot and the clock."
    )
    sheet, bench = blocks(diary, Facts)
    assert sheet.rows[-1] == ("Written by", "the clock for Ada")
    assert bench.rows[0][1].endswith("Named by a bot for Ada.")
    assert [quote.caption for quote in blocks(diary, Quote)] == [
        "How Polly dodged, told by a bot for Ada",
        "Flashback 1, a bad one, veiled by the clock for Ada",
        "Where are they now? By Ada",
    ]


def test_a_bot_with_a_seat_of_its_own_stood_in_for_nobody():
    diary = Diary(gym())
    diary.play(Throw(8), 6, 3, by="bot")
    diary.play(Tell("Cake"), by="bot")
    assert blocks(diary, Paragraph)[1].text == "Played by Ada (bot). Never knocked out."
    assert blocks(diary, Quote)[0].caption.endswith("told by Ada (bot)")
