"""Who sits where: joining, leaving, and handing a seat to a bot."""

from functools import partial
from itertools import count

from lunchtable.engine import BadInput, Seat, Text
from lunchtable.kit.text import printable
from lunchtable.tables.dice import sha256
from lunchtable.tables.errors import NotAllowed, NotNow, Stale
from lunchtable.tables.play import finish_typing, follow_preferences, refuse_while_typing
from lunchtable.tables.snapshot import SeatRecord
from lunchtable.tables.steps import StepContext, take_step
from lunchtable.tables.table import Table

NAME = Text(label="Your name", required=True, max_length=40, lines=1)
MAX_SEATS_EVER = 500
"""A drop-in table remembers everyone who has sat at it, for its log."""
HOST_GONE_SECONDS = 300

BOT_NAMES = ("Abacus", "Beaker", "Cosine", "Dewey", "Eraser", "Fractal", "Gizmo", "Helix")


def join(table: Table, token: str, name: str) -> None:
    """Seat a person, who will prove the seat with `token`."""
    _seat(table, SeatRecord(_free_name(table, name), sha256(token), active_at=table.now))


def share_device(table: Table, token: str | None, name: str) -> None:
    """Seat another person under the same token: pass-and-play."""
    table.seat_of(token)
    assert token
    join(table, token, name)


def add_bot(table: Table, token: str | None, bot: str = "default", name: str = "") -> None:
    table.require_host(token)
    table.spec.find_bot(bot)
    unused = next((each for each in BOT_NAMES if each not in table.names), "Bot")
    _seat(table, SeatRecord(_free_name(table, name or unused), bot=bot))


def remove(table: Table, token: str | None, seat: Seat, name: str = "") -> None:
    """Leave for good or, as the host, send someone else away.

    In the lobby later seats move up, so `name` can say who is meant.
    """
    record, own = table.record, seat in table.seats_of(token)
    if not own:
        table.require_host(token)
    place = _place(table, seat)
    if record.status == "over":
        raise NotNow("This game is over.")
    if name and name != place.name:
        raise Stale
    if record.status == "playing" and not (place.token_hash or table.spec.drop_in):
        raise NotNow(f"{table.spec.title} cannot go on without that seat, so its bot stays.")
    if record.typing and record.typing.seat == seat:
        finish_typing(table, "bot")
    news = f"{place.name} {'left the table' if own else 'was removed by the host'}."

    place.token_hash, place.webhook, place.preferences, place.missed_by = "", "", [], []
    if record.status == "lobby":
        del record.places[seat]
        if record.host is not None and record.host >= seat:
            record.host = record.host - 1 if record.host > seat else None
        table.announce(news)
    elif table.spec.drop_in and record.status == "playing":
        refuse_while_typing(table)
        place.gone, place.bot = True, ""
        table.announce(news)
        _change_players(table, seat, joining=False)
    else:
        place.bot = place.bot or "default"
        table.announce(f"{news} A bot plays on in that seat.")
    _find_host(table)


def hand_to_bot(table: Table, token: str | None, seat: Seat) -> None:
    """For one's own seat, or by the host. With the host gone, it takes all the other players."""
    asker = table.seat_of(token)
    table.playing()
    place = _place(table, seat)
    if place.bot:
        return
    if seat not in table.seats_of(token) and not table.is_host(token):
        if not _host_is_gone(table):
            raise NotAllowed("While the host is here, only the host can hand over another's seat.")
        again = asker in place.missed_by
        if not _all_have_asked(table, token, seat):
            if not again:
                table.announce(f"{table.names[asker]} asks for a bot to stand in for {place.name}.")
            return
    place.bot, place.missed_by = "default", []
    table.announce(f"A bot is standing in for {place.name}.")
    if table.record.typing and table.record.typing.seat == seat:
        finish_typing(table, "bot")


def take_back(table: Table, token: str | None, seat: Seat | None = None) -> None:
    seat = table.seat_of(token, seat)
    place = table.record.places[seat]
    table.playing()
    if place.bot:
        _end_pause(table)
        place.bot, place.active_at = "", table.now
        table.announce(f"{place.name} is back.")
        follow_preferences(table)


def _seat(table: Table, place: SeatRecord) -> None:
    record, spec = table.record, table.spec
    if record.status == "over":
        raise NotNow("This game is over.")
    if record.status == "playing" and not spec.drop_in:
        raise NotNow("This game has started, but you can watch.")
    seated = sum(not other.gone for other in record.places)
    if seated >= spec.max_players or len(record.places) >= MAX_SEATS_EVER:
        raise NotNow(f"This table is full: {spec.title} takes {spec.max_players} players.")
    refuse_while_typing(table)

    _end_pause(table)
    record.places.append(place)
    table.announce(f"{place.name}{', a bot,' if place.bot else ''} sat down.")
    if record.status == "playing":
        _change_players(table, len(record.places) - 1, joining=True)
    _find_host(table)


def _end_pause(table: Table) -> None:
    """While nobody was here the table stood still, and its clock may have run out long ago."""
    if not any(place.by_person for place in table.record.places):
        table.record.decision_at = table.now


def _change_players(table: Table, seat: Seat, *, joining: bool) -> None:
    game, before = table.playing(), list(table.waiting())
    rules = partial(game.join if joining else game.leave, seat)
    take_step(table, "join" if joining else "leave", seat, rules, StepContext(table, table.today))
    table.called += [other for other in table.waiting() if other not in before and other != seat]
    # Whoever was already deciding is not interrupted.
    if not set(before) & set(table.waiting()):
        table.open_decision()


def _find_host(table: Table) -> None:
    record = table.record
    if record.host is None or not record.places[record.host].token_hash:
        claimed = [seat for seat, place in enumerate(record.places) if place.token_hash]
        record.host = claimed[0] if claimed else None


def _host_is_gone(table: Table) -> bool:
    record = table.record
    if record.host is None:
        return True
    host = record.places[record.host]
    return bool(host.bot) or table.now - host.active_at >= HOST_GONE_SECONDS


def _all_have_asked(table: Table, token: str | None, absent: Seat) -> bool:
    places = table.record.places
    asked = places[absent].missed_by = sorted({*places[absent].missed_by, *table.seats_of(token)})
    voters = {seat for seat, place in enumerate(places) if place.by_person}
    return voters - {absent, table.record.host} <= set(asked)


def _place(table: Table, seat: Seat) -> SeatRecord:
    if not 0 <= seat < len(table.record.places) or table.record.places[seat].gone:
        raise BadInput(f"Nobody is in seat {seat}.")
    return table.record.places[seat]


def _free_name(table: Table, wanted: str) -> str:
    """The name, numbered if someone at the table already has it."""
    name = " ".join(NAME.read(wanted).split())
    if printable(name) != name:
        raise BadInput("A name cannot hold control characters.")
    taken = {place.name.casefold() for place in table.record.places if not place.gone}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in taken)
