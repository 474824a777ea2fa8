"""Table chat, for players and for guests who have given a name."""

from lunchtable.engine import Text
from lunchtable.tables.entries import Chat
from lunchtable.tables.table import Table

MESSAGE = Text(label="Your message", required=True, max_length=500)


def say(table: Table, token: str | None, text: str) -> None:
    guest = table.guest(token)
    name = guest.name if guest and guest.name else table.names[table.seat_of(token)]
    table.touch(token)
    table.record.chats += 1
    table.new_chats.append(Chat(table.record.chats, table.now, name, MESSAGE.read(text)))
