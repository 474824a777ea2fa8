"""At each of Ada's turns in a whole game, her phone shows what was written and done to her.

What has to be in sight is worked out from the log's own data, not from the stage.
"""

from itertools import count
from random import Random

import pytest

from tests.support.club import GAMES
from tests.support.seeded import seeded
from tests.support.server import fill
from tests.support.waiting import eventually

ADA, PEOPLE = 0, 2
RULES = {
    "calvinball": {"first_to": 5, "order": "round-robin"},
    "nerds-unite": {"courtesy_seconds": 600},
}
SAME_DICE_EACH_TIME = "let drawn = 0; crypto.getRandomValues = (words) => words.fill(++drawn);"
A_LINE = "Marguerite of the chess club"
A_PARAGRAPH = (
    "It was the winter that the boiler broke, and we did fractions in our mittens. Nobody would "
    "sit by the window, so I did, and I have been telling people that I like the cold ever since."
)
VICTIMS = {
    "docked": ["poster"],
    "settled": ["target"],
    "remembered": ["target"],
    "knocked-out": ["seat"],
    "played": ["target"],
    "phobia-given": ["to"],
    "swapped": ["other"],
    **{kind: ["seat", "to"] for kind in ("card-moved", "parted")},
    **{kind: ["seat"] for kind in ("cured", "discarded", "points-changed", "turns-changed")},
}
"""By kind of event, the attributes that say to whom it was done."""

IN_SIGHT = """async () => {
  // The page finds out after a frame whether any control is on the screen.
  for (const _ of "123") await new Promise(requestAnimationFrame);
  const barEnds = document.getElementById("status").getBoundingClientRect().bottom;
  const inSight = (element, top = barEnds) => {
    const box = element.getBoundingClientRect();
    const whole = element.scrollHeight <= element.clientHeight + 1;
    return box.height > 0 && box.top >= top - 1 && box.bottom <= innerHeight + 1 && whole;
  };
  const unfolded = (element) => !element.closest("details:not([open]) > :not(summary)");
  const all = (selector) => [...document.querySelectorAll(selector)].filter(unfolded);
  const texts = (selector) => all(selector).filter((each) => inSight(each)).map((each) => [
    Number(each.closest(".beat").id.split("-")[1]), each.textContent,
  ]);
  const controls = all("#board :is(.offer :is(button, textarea, select, input), [data-control])");
  const folds = all("#board summary").filter((each) => each.parentNode.querySelector(".offer"));
  const peeps = (each) => each.offsetParent && each.getBoundingClientRect().top < innerHeight - 20;
  return {
    words: texts(".beat.is-move .words"),
    done: texts(".beat.to-me .outcome"),
    way: all(".jump").some((each) => inSight(each, 0)) || [...controls, ...folds].some(peeps),
  };
}"""


def write(player, state, rng, numbers):
    offer = rng.choice(state["offers"])
    move = fill(offer, rng)
    for field in offer["fields"]:
        if field["kind"] == "text":
            words = A_LINE if field["lines"] == 1 else A_PARAGRAPH
            move[field["name"]] = f"{next(numbers)} {words}"[: field["max_length"]].strip()
    answer = player.move(state, move)
    assert answer.status_code in (200, 409), answer.text


def whole_log(player):
    lines, after = [], 0
    while after is not None:
        page = player.get(f"/events?after={after}")
        lines, after = lines + page["events"], page["next"]
    return lines


def since_she_acted(lines):
    passes = {line["seq"] for line in lines if line["kind"] == "passed"}
    hers = {line["seq"] for line in lines if line["seat"] == ADA and line["kind"] != "notice"}
    return [line for line in lines if line["seq"] > max(hers - passes, default=0)]


def is_done_to_her(line):
    data = line["data"] | line["data"].get("turn", {})
    return line["seat"] != ADA and ADA in map(data.get, VICTIMS.get(line["kind"], ()))


def missing(seen, written, done):
    for line in written:
        shown = " ".join(text for seq, text in seen["words"] if seq == line["seq"])
        if not any(words in shown for words in line["prose"].values()):
            yield f"the words of move {line['seq']}"
    yield from (line["text"] for line in done if line["seq"] not in dict(seen["done"]))
    if not seen["way"]:
        yield "a way to the move"


@pytest.mark.parametrize("game", GAMES)
def test_what_is_in_sight_at_each_turn(server, visit, game, tmp_path):
    ada, ben = seeded(server, game, PEOPLE, bots=2, options=RULES.get(game))
    phone, rng, numbers = visit(width=360), Random(1), count()
    phone.page.add_init_script(SAME_DICE_EACH_TIME)
    phone.open(ada.link)
    faults, checked = [], {"turns": 0, "words": 0, "done": 0}

    def bots_are_done():
        state = ada.get()
        return all(seat < PEOPLE for seat in state["waiting"]) and state

    while (state := eventually(bots_are_done))["status"] != "over":
        if state["deadline"]:  # a timed moment is nobody's turn
            for player in ada, ben:
                player.move(state, {"type": "pass"})
        elif ben.seat in state["waiting"]:
            write(ben, ben.get(), rng, numbers)
        else:
            phone.catch_up(state["seq"])
            news = since_she_acted(whole_log(ada))
            written = [line for line in news if line["prose"] and line["seat"] == ben.seat][-1:]
            done = list(filter(is_done_to_her, news))
            if lacking := list(missing(phone.page.evaluate(IN_SIGHT), written, done)):
                picture = tmp_path / f"{state['seq']}.png"
                phone.page.screenshot(path=picture)
                faults.append(f"{picture}: {lacking}")
            for what, more in zip(checked, (1, len(written), len(done)), strict=True):
                checked[what] += more
            phone.move()

    assert not faults, "\n".join([*faults, str(checked)])
    assert phone.errors == []
    assert checked["turns"] > 3
    assert checked["done" if game == "nerds-unite" else "words"] > 0
