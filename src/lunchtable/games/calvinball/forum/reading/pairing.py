"""Which score and ball go with which rolls, where no header parts one post from the next.

Most people give them before their rolls, and some after. A set of rolls takes what stands before
it. Only if that leaves it short does it look after itself, and then it leaves the next set what
that will need.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from . import marks as m
from .marks import Claim, Mark, Weight
from .roll_sets import RollSet

_BOTH = {"score", "ball"}


class Draft(Struct):
    rolls: RollSet
    before: list[Mark]
    """The marks since the previous set of rolls. Claims leave as they are taken."""
    echo: bool
    """Whether these rolls may only be retelling the last post's."""
    claims: list[Claim] = []


def pair_claims(drafts: Sequence[Draft], tail: list[Mark], reach: int) -> None:
    """Move claims out of the gaps and into the drafts, nearest first. `tail` is the last gap."""
    gaps = [*(draft.before for draft in drafts[1:]), tail]
    edits = [_take_edits(gap, is_last=gap is tail) for gap in gaps]
    late: set[str] = set()  # what the last post gave after its rolls
    for index, (draft, spare) in enumerate(zip(drafts, _spare(gaps), strict=False)):
        before = nearest(_own_marks(draft, late & spare), reach)
        if index:
            before = _without_leftover(before, drafts[index - 1])
        after: list[Claim] = []
        if given(before) != _BOTH:
            if index + 1 < len(drafts) and not draft.echo:
                spare |= _nearer(gaps[index], draft.rolls, drafts[index + 1].rolls)
            offered = [mark for mark in gaps[index] if _part(mark) in {"", *spare}]
            after = nearest(offered, reach, already=before)
        late = given(after)
        draft.claims = sorted([*after, *before], key=lambda claim: _distance(claim, draft.rolls))
        draft.claims[:0] = reversed(edits[index])
        _remove(before, draft.before)
        _remove(after, gaps[index])


def nearest(marks: Iterable[Mark], reach: int, already: Sequence[Claim] = ()) -> list[Claim]:
    """Claims up to the one that completes a score and a ball.

    A diagram or a stated line that they lack comes too, from within `reach` lines of prose.
    """
    claims: list[Claim] = []
    parts = given(already)
    kinds = {type(claim) for claim in already if claim.weight > Weight.MENTION}
    for mark in marks:
        if isinstance(mark, m.Signature) and parts == _BOTH:
            break
        if not isinstance(mark, Claim):
            continue
        if parts == _BOTH and (type(mark) in kinds or abs(mark.prose - claims[-1].prose) > reach):
            break
        claims.append(mark)
        if mark.weight > Weight.MENTION:
            parts.add(_part(mark))
        if mark.weight == Weight.STATED:
            kinds.add(type(mark))
    return claims


def given(claims: Iterable[Claim]) -> set[str]:
    """Whether these give the "score" and the "ball" as more than a mention."""
    return {_part(claim) for claim in claims if claim.weight > Weight.MENTION}


def _take_edits(gap: list[Mark], is_last: bool) -> list[Claim]:
    """Claims on the line of an “EDIT”, or just under it if no other post could own them."""
    edits, edit = [], None
    for mark in gap:
        if isinstance(mark, m.Correction):
            edit = mark if mark.edit else None
        elif edit and isinstance(mark, Claim) and mark.weight > Weight.MENTION:
            edits += [mark] * (mark.line == edit.line or (is_last and mark.prose <= edit.prose + 1))
    _remove(edits, gap)
    return [structs.replace(claim, weight=Weight.EDITED) for claim in edits]


def _own_marks(draft: Draft, late: set[str]) -> list[Mark]:
    """What stands before the rolls, nearest first, less what this thread gives after them."""
    if late == _BOTH:
        return []
    marks = reversed(draft.before)
    return [mark for mark in marks if _part(mark) not in late or not _distance(mark, draft.rolls)]


def _without_leftover(claims: list[Claim], previous: Draft) -> list[Claim]:
    """A line or diagram right after the last post's rolls may be the end of that post.

    It is, if this post is whole without it and puts the ball elsewhere, unless the last post
    began in the same way.
    """
    firm = [claim for claim in claims if claim.weight > Weight.MENTION]
    if len(firm) <= len(_BOTH):
        return claims
    *own, first = firm
    places = _places([first])
    if not places or places & _places(own) or given(own) != _BOTH:
        return claims
    stated = [claim for claim in previous.claims if claim.weight > Weight.MENTION]
    same_start = stated and type(min(stated, key=lambda claim: claim.line)) is type(first)
    set_apart = isinstance(own[-1], m.Score) or places & _places(stated)
    if same_start or not set_apart or _distance(first, previous.rolls):
        return claims
    return claims[: claims.index(first)]


def _places(claims: Iterable[Claim]) -> set[int]:
    return {at for claim in claims if isinstance(claim, m.Ball | m.Diagram) for at in claim.places}


def _part(mark: Mark) -> str:
    if isinstance(mark, m.Score):
        return "score"
    return "ball" if isinstance(mark, m.Ball | m.Diagram) else ""


def _spare(gaps: Sequence[list[Mark]]) -> list[set[str]]:
    """For each gap, the parts that the rolls after it could do without."""
    spares: list[set[str]] = []
    later = _BOTH
    for gap in reversed(gaps):
        claims = [mark for mark in gap if isinstance(mark, Claim) and mark.weight > Weight.MENTION]
        kinds = [type(claim) for claim in claims if claim.weight == Weight.STATED]
        twice = {_part(c) for c in claims[:8] if kinds.count(type(c)) > 1}
        later = (given(claims) & later) | twice
        spares.append(later)
    return spares[::-1]


def _nearer(gap: list[Mark], rolls: RollSet, following: RollSet) -> set[str]:
    claims = [mark for mark in gap if isinstance(mark, Claim)]
    return given(c for c in claims if _distance(c, rolls) < _distance(c, following))


def _distance(mark: Mark, rolls: RollSet) -> int:
    return max(rolls.dice[0].prose - mark.prose, mark.prose - rolls.dice[-1].prose, 0)


def _remove(claims: list[Claim], gap: list[Mark]) -> None:
    if taken := set(map(id, claims)):
        gap[:] = [mark for mark in gap if id(mark) not in taken]
