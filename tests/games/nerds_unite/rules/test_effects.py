import pytest

from lunchtable.engine import BadInput
from lunchtable.games.nerds_unite.rules.effects import VOCABULARY, Part, parse_effect, print_effect


@pytest.mark.parametrize("phrase", VOCABULARY, ids=lambda phrase: phrase.verb)
def test_every_phrase_reads_back_as_it_is_printed(phrase):
    for who in phrase.who:
        for count in {1, phrase.most if "N" in phrase.pattern else 1}:
            effect = (Part(phrase.verb, count, who),)
            assert parse_effect(print_effect(effect)) == effect


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  ", ""),
        ("Draw two cards, then TARGET misses a turn.", "you draw 2 cards; target loses 1 turn"),
        ("everybody  lose 1 collectables", "everyone loses 1 collectible"),
        ("You steal a card from others", "take 1 card from others"),
        ("roll an extra dice and add 3 to your roll", "roll 1 extra die; add 3 to your roll"),
        ("All nerds unite!", "all nerds unite"),
    ],
)
def test_a_phrase_is_read_as_people_type_it(typed, meant):
    assert print_effect(parse_effect(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("target looses 2 turns", "Did you mean “target loses 2 turns”"),
        ("sing the national anthem", "leave its effect blank"),
        ("you draw 0 cards", "from 1 to 5"),
        ("you draw 6 cards", "from 1 to 5"),
        ("you draw -1 cards", "not in the vocabulary"),
        ("you draw " + "9" * 5000 + " cards", "not in the vocabulary"),
        ("draw a card; " * 4, "at most 3 parts"),
        ("all nerds unite; add 5 to your roll", "whole effect"),
    ],
    ids=lambda text: text[:25],
)
def test_a_phrase_that_cannot_be_read_gets_advice(typed, advice):
    with pytest.raises(BadInput, match=advice):
        parse_effect(typed)
