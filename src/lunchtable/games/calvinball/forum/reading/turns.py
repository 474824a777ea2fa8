"""Marks sorted by who is behind them. A dice bot's rolls belong to whoever called for them."""

import re
from collections.abc import Sequence

from msgspec import Struct

from .marks import SIDES, Claim, Die, Header, Mark, Request, Weight

_BOT_NAME = re.compile(r"avrae|dice|roll|bot$", re.IGNORECASE)


class Turn(Struct):
    """What stands under one header. With no header that is known, it may hold many posts."""

    header: Header | None
    marks: list[Mark] = []
    rolled: int = 0
    unanswered: int = 0

    @property
    def author(self) -> str:
        return self.header.author if self.header else ""

    @property
    def is_one_post(self) -> bool:
        return self.header is not None and not self.header.chat


def split_turns(marks: Sequence[Mark]) -> list[Turn]:
    players = _players(marks)
    speaker = caller = Turn(None)
    turns, from_bot = [speaker], False
    in_chat: dict[str, Turn] = {}
    for mark in marks:
        if isinstance(mark, Header):
            may_be_bot = mark.chat or bool(_BOT_NAME.search(mark.author))
            from_bot = mark.bot or (may_be_bot and mark.author not in players)
            if from_bot:
                continue
            if mark.chat and mark.author in in_chat:
                speaker = in_chat[mark.author]
            else:
                speaker = in_chat[mark.author] = Turn(mark)
                turns.append(speaker)
        elif from_bot and _is_stated(mark):
            # No bot keeps score, so this is someone whose header was not copied.
            from_bot = False
            speaker = caller = Turn(None, [mark])
            turns.append(speaker)
        elif not from_bot:
            _add(speaker, mark)
            if isinstance(mark, Request) or (_is_stated(mark) and not caller.unanswered):
                caller = speaker
        elif isinstance(mark, Die) and mark.weight > Weight.MENTION:
            _add(caller if caller.unanswered or caller.rolled < len(SIDES) else speaker, mark)
        if isinstance(mark, Die) and speaker.rolled == len(SIDES):
            # Whatever the others said before this post is no part of their next.
            in_chat = {speaker.author: speaker}
    return _with_afterthoughts(turns)


def _with_afterthoughts(turns: list[Turn]) -> list[Turn]:
    """Someone who forgot their rolls posts again, with nothing else."""
    joined = turns[:1]
    for turn in turns[1:]:
        last = joined[-1]
        forgot = turn.author and turn.author == last.author and last.rolled < len(SIDES)
        if forgot and not any(map(_is_stated, turn.marks)):
            last.marks += turn.marks
            last.rolled += turn.rolled
        else:
            joined.append(turn)
    return joined


def _add(turn: Turn, mark: Mark) -> None:
    turn.marks.append(mark)
    if isinstance(mark, Request):
        turn.unanswered += 1
    elif isinstance(mark, Die):
        turn.rolled += 1
        turn.unanswered = max(turn.unanswered - 1, 0) if turn.rolled % len(SIDES) else 0


def _players(marks: Sequence[Mark]) -> set[str]:
    """Everyone who gives a score or a ball, or asks for a roll: a bot does neither."""
    players, author = set(), ""
    for mark in marks:
        if isinstance(mark, Header):
            author = mark.author
        elif isinstance(mark, Request | Claim):
            players.add(author)
    return players


def _is_stated(mark: Mark) -> bool:
    return isinstance(mark, Claim) and mark.weight > Weight.MENTION
