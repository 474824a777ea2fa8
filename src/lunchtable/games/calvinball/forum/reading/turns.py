"""Marks sorted by who is behind them. A dice bot's rolls belong to whoever called for them."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from . import marks as m
from .marks import SIDES, Die, Header, Mark, Request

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

    def author_after(self, posted: bool) -> str:
        """A forum's header stands over one post. Whoever wrote the next had theirs missed."""
        return "" if posted and not (self.header and self.header.chat) else self.author

    @property
    def is_one_post(self) -> bool:
        """With more dice than a post and a quote have, some headers were not recognised."""
        return bool(self.header and not self.header.chat) and self.rolled <= 2 * len(SIDES)


def identify(scanned: Iterable[Mark]) -> list[Mark]:
    """The marks, with each header named, each bot known, and discobot's numbers on their dice."""
    marks: list[Mark] = []
    asked: list[Request] = []
    answered, author, players, rollers = 0, "", set[str](), set[str]()
    for mark in scanned:
        if isinstance(mark, Header):
            # Discord's name, tag and time may each be copied on a line of their own.
            while mark.chat and not mark.author and marks and isinstance(marks[-1], m.Words):
                name = marks.pop().quote[:40]
                is_tag = name.lower() in ("app", "bot")
                mark = structs.replace(mark, author="" if is_tag else name, bot=mark.bot or is_tag)
            author = mark.author
        elif isinstance(mark, Request) and "discobot" in mark.quote.lower():
            asked, answered = [] if answered else asked, 0
            asked.append(mark)
        elif isinstance(mark, Die) and not mark.slot:
            if answered == len(asked):
                continue
            mark, answered = structs.replace(mark, slot=asked[answered].slot), answered + 1
        if isinstance(mark, Request | m.Claim | Die):
            (rollers if isinstance(mark, Die) else players).add(author)
        marks.append(mark)
    rollers -= players  # a bot gives no score or ball, and asks for no roll
    for at, mark in enumerate(marks):
        if isinstance(mark, Header) and mark.author in rollers:
            is_bot = mark.bot or mark.chat or bool(_BOT_NAME.search(mark.author))
            marks[at] = structs.replace(mark, bot=is_bot)
    return marks


def split_turns(marks: Sequence[Mark]) -> list[Turn]:
    speaker = caller = Turn(None)
    turns, from_bot = [speaker], False
    in_chat: dict[str, Turn] = {}
    for mark in marks:
        if isinstance(mark, Header):
            if from_bot := mark.bot:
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
        elif isinstance(mark, Die) and mark.weight > m.Weight.MENTION:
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


def _is_stated(mark: Mark) -> bool:
    return isinstance(mark, m.Claim) and mark.weight > m.Weight.MENTION
