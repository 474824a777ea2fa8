"""Table chat, and the host's power to hide a text."""

from lunchtable.engine import BadInput, Text
from lunchtable.tables.entries import Chat, Entry
from lunchtable.tables.table import Table

MESSAGE = Text(label="Your message", required=True, max_length=500)


def say(table: Table, token: str | None, text: str) -> None:
    place = table.record.places[table.seat_of(token)]
    place.active_at = table.now
    table.record.chats += 1
    table.new_chats.append(Chat(table.record.chats, table.now, place.name, MESSAGE.read(text)))


def hide_chat(table: Table, token: str | None, number: int) -> None:
    table.require_host(token)
    if not 1 <= number <= table.record.chats:
        raise BadInput(f"There is no chat message {number}.")
    if number not in table.record.hidden_chats:
        table.record.hidden_chats.append(number)


def hide_prose(table: Table, token: str | None, entry: Entry) -> None:
    """Hide what was written with a move. The log keeps it, and its author can still read it."""
    host = table.require_host(token)
    texts = {text for event in entry.events for text in event.prose.values()}
    texts.update(entry.move[name] for name in entry.texts if entry.move and entry.move[name])
    if not texts:
        raise BadInput("Nothing was written with that move.")
    if entry.seq not in table.record.hidden_moves:
        table.record.hidden_moves.append(entry.seq)
        if table.game and entry.seat is not None:
            table.game.hide(entry.seat, texts)
        table.announce(f"{table.names[host]} hid a text.")
