"""Every endpoint. Each docstring is its summary in the OpenAPI document."""

import asyncio
from collections import Counter
from functools import partial
from typing import cast

from starlette.responses import Response

from lunchtable.engine import Seat
from lunchtable.engine.fields import AnyField
from lunchtable.engine.registry import find_game, installed_games
from lunchtable.tables import (
    absence,
    deadlines,
    guests,
    lobby,
    outbound,
    play,
    preferences,
    seating,
    words,
)
from lunchtable.tables.bots import Hint
from lunchtable.tables.errors import NotNow
from lunchtable.tables.outbound import State
from lunchtable.tables.play import Submission
from lunchtable.tables.reactions import tally
from lunchtable.tables.rematch import earlier
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web.api import bodies
from lunchtable.web.api.endpoint import Call, endpoint
from lunchtable.web.downloads import exported

TABLE = "/api/tables/{table}"


@endpoint("GET", "/healthz")
async def health(call: Call) -> bodies.Health:
    """Whether the server can read its database."""
    await asyncio.to_thread(call.service.repository.store.read, ["healthz"])
    return bodies.Health("ok")


@endpoint("GET", "/api/games")
async def games(call: Call) -> bodies.Games:
    """The installed games and their house rules."""
    return bodies.Games(
        [
            bodies.GameInfo(
                name=spec.name,
                title=spec.title,
                blurb=spec.blurb,
                credit=spec.credit,
                min_players=spec.min_players,
                max_players=spec.max_players,
                options=cast(list[AnyField], list(spec.house_rules)),
                bots=list(spec.bots),
                preferences=dict(spec.preferences),
            )
            for spec in installed_games()
        ]
    )


@endpoint("POST", "/api/tables", 201, keyed=True)
async def create_table(call: Call, body: bodies.NewTable) -> bodies.Seated:
    """Make a table, and take its first seat as the host."""
    spec, call.passphrase = find_game(body.game), body.passphrase
    options = await call.read_options(spec, body.options or {})
    return _seated(call, await call.set_table(spec, body.name, options, body.settings))


@endpoint("GET", TABLE)
async def get_table(call: Call) -> State:
    """The table as this seat, or a spectator, sees it."""
    return call.state(await call.table())


@endpoint("DELETE", TABLE)
async def delete_table(call: Call) -> bodies.Deleted:
    """Delete the table and all that was written at it. Host only."""
    await call.delete()
    return bodies.Deleted(call.table_id)


@endpoint("PUT", f"{TABLE}/rules")
async def set_rules(call: Call, body: bodies.NewRules) -> State:
    """Change house rules or settings in the lobby. Host only."""
    table = await call.configure(body.options, body.settings)
    return call.state(table)


@endpoint("POST", f"{TABLE}/seats", 201, keyed=True)
async def add_seat(call: Call, body: bodies.NewSeat) -> bodies.Seated:
    """Sit down; or seat someone on the same device; or, as the host, seat a bot."""
    if body.bot:
        bot = "default" if body.bot is True else body.bot
        table, seat = await call.change_once(seating.add_bot, bot=bot, name=body.name)
        return bodies.Seated(table.id, seat)
    if body.same_device:
        table, seat = await call.change_once(seating.share_device, name=body.name)
        return bodies.Seated(table.id, seat)
    if not (call.token and (await call.open()).guest(call.token)):
        call.token = None  # a player who seats someone else gets a token for them
    return _seated(call, await call.sit_down(body.name))


@endpoint("DELETE", f"{TABLE}/seats/{{seat}}", keyed=True)
async def remove_seat(call: Call, seat: Seat) -> State:
    """Leave for good or, as the host, remove someone. In the lobby, later seats move up."""
    table, _ = await call.change_once(seating.remove, seat=seat)
    return call.state(table)


@endpoint("PUT", f"{TABLE}/seats/{{seat}}/name")
async def rename(call: Call, seat: Seat, body: bodies.Name) -> State:
    """Change your name or, as the host, anyone's."""
    return call.state(await call.change(seating.rename, seat=seat, name=body.name))


@endpoint("POST", f"{TABLE}/seats/{{seat}}/link", 201, keyed=True)
async def new_link(call: Call, seat: Seat) -> bodies.Seated:
    """A new token and link for your seat or, as the host, anyone's. The old ones stop."""
    table, token = await call.new_link(seat)
    return bodies.Seated(
        table.id, seat, token, call.site.seat_link(call.connection, table.id, token)
    )


@endpoint("POST", f"{TABLE}/guests", 201, keyed=True)
async def visit(call: Call, body: bodies.NewGuest) -> bodies.Visiting:
    """Watch under a name, to chat and react; or ask for a seat, which the token then gets."""
    await call.table()
    guest = (await call.visit(body.name, body.seat)).guest(call.token)
    if not (guest and call.token):
        raise NotNow("That seat is already yours.")
    return bodies.Visiting(guest.number, call.token)


@endpoint("PUT", f"{TABLE}/guests/{{guest}}/seat")
async def let_in(call: Call, guest: int) -> State:
    """Give a guest the seat that they asked for. With the host away, any player may."""
    return call.state(await call.change(guests.let_in, number=guest))


@endpoint("DELETE", f"{TABLE}/guests/{{guest}}/seat")
async def turn_down(call: Call, guest: int) -> State:
    """Turn down a guest's request for a seat, or withdraw your own."""
    return call.state(await call.change(guests.turn_down, number=guest))


@endpoint("DELETE", f"{TABLE}/guests/{{guest}}")
async def send_away(call: Call, guest: int) -> State:
    """Silence a guest, and hide their name. Host only."""
    return call.state(await call.change(guests.send_away, number=guest))


@endpoint("PUT", f"{TABLE}/host")
async def make_host(call: Call, body: bodies.Host) -> State:
    """As the host, hand the job on. As another player, ask to take over from an absent one."""
    return call.state(await call.change(absence.make_host, seat=body.seat))


@endpoint("POST", f"{TABLE}/presence")
async def be_here(call: Call) -> State:
    """Say that you are here, which defeats any motion about your seat."""
    return call.state(await call.change(absence.be_here))


@endpoint("PUT", f"{TABLE}/lock")
async def lock(call: Call, body: bodies.Lock) -> State:
    """Let no more strangers sit down or talk, or let them again. Host only."""
    return call.state(await call.change(seating.lock, locked=body.locked))


@endpoint("PUT", f"{TABLE}/seats/{{seat}}/bot")
async def hand_to_bot(call: Call, seat: Seat) -> State:
    """Have a bot stand in for yourself or, as the host, for anyone. Otherwise it is a motion."""
    return call.state(await call.change(absence.hand_to_bot, seat=seat))


@endpoint("DELETE", f"{TABLE}/seats/{{seat}}/bot")
async def take_back(call: Call, seat: Seat) -> State:
    """Take your seat back from the bot."""
    return call.state(await call.change(seating.take_back, seat=seat))


@endpoint("POST", f"{TABLE}/start")
async def start(call: Call, body: bodies.Start) -> State:
    """Start the game. Host only."""
    return call.state(await call.change(play.start, entropy=body.entropy))


@endpoint("POST", f"{TABLE}/moves")
async def move(call: Call, body: Submission) -> State:
    """Make a move. The answer comes after the commit, and an identical retry changes nothing."""
    return call.state(await call.change(play.submit, sent=body))


@endpoint("POST", f"{TABLE}/retype")
async def retype_die(call: Call, body: bodies.Seen) -> State:
    """Take back the last real die that you typed, while its move waits for more."""
    return call.state(await call.change(play.retype_die, seen=body.seen))


@endpoint("POST", f"{TABLE}/suggestions")
async def suggest(call: Call, body: bodies.Draft) -> bodies.Suggestion:
    """The narrator's words for a move: "surprise me"."""
    found = await call.suggest(body.seat, body.move)
    blanks = {name: text for name, text in found.items() if not body.move.get(name)}
    return bodies.Suggestion(found, body.move | blanks)


@endpoint("PUT", f"{TABLE}/words")
async def reword(call: Call, body: bodies.Words) -> State:
    """Reword your own latest text. It changes no outcome."""
    return call.state(await call.reword(body.seq, body.prose))


@endpoint("POST", f"{TABLE}/reactions", 201)
async def react(call: Call, body: bodies.NewReaction) -> bodies.Reactions:
    """React to a move's words. A second reaction to them replaces your first."""
    await call.table()
    await call.react(body.seq, body.emoji)
    return await read_reactions(call)


@endpoint("GET", f"{TABLE}/reactions")
async def read_reactions(call: Call) -> bodies.Reactions:
    """How people have reacted to each move."""
    stream = await asyncio.to_thread(call.service.repository.reactions, await call.table())
    return bodies.Reactions({seq: dict(Counter(by.values())) for seq, by in tally(stream).items()})


@endpoint("GET", f"{TABLE}/hint")
async def hint(call: Call) -> Hint:
    """What the default bot would play in your seat, and why."""
    return await call.hint()


@endpoint("POST", f"{TABLE}/close")
async def close(call: Call) -> State:
    """End the game as it stands, and reveal the dice. Host only."""
    return call.state(await call.change(play.close))


@endpoint("POST", f"{TABLE}/rematch", 201)
async def rematch(call: Call, body: bodies.NextGame) -> bodies.Seated:
    """Take the seat that is held for you at the next game, setting that up if nobody has."""
    return _seated(call, await call.rematch(body.game))


@endpoint("GET", f"{TABLE}/earlier")
async def earlier_games(call: Call) -> bodies.EarlierGames:
    """The group's games before this one, latest first."""
    store, table = call.service.repository.store, await call.table()
    return bodies.EarlierGames(await asyncio.to_thread(earlier, store, table.id))


@endpoint("PUT", f"{TABLE}/name")
async def name_table(call: Call, body: bodies.Name) -> State:
    """Give the table a name; an empty one takes it away."""
    return call.state(await call.change(lobby.name_table, name=body.name))


@endpoint("GET", f"{TABLE}/events")
async def events(call: Call, query: bodies.After) -> bodies.Events:
    """A page of the log."""
    table, after = await call.table(), query.after
    while True:
        lines = outbound.lines(
            table, table.viewer(call.token), await call.service.log(table, after)
        )
        after += PAGE
        if lines or after >= table.record.seq:
            return bodies.Events(lines, after if after < table.record.seq else None)


@endpoint("GET", f"{TABLE}/export")
async def export_table(call: Call, query: bodies.ExportAs) -> Response:
    """The whole table as JSON or as a story, less what is secret from you."""
    await call.table()  # which refuses a wrong token
    return await call.look_back(exported, partial(Table.viewer, token=call.token), query.format)


@endpoint("GET", f"{TABLE}/chat")
async def read_chat(call: Call, query: bodies.After) -> bodies.Messages:
    """A page of the chat."""
    table, until = await call.table(), query.after + PAGE
    messages = outbound.chat(table, await call.service.chat(table, query.after))
    return bodies.Messages(messages, until if until < table.record.chats else None)


@endpoint("POST", f"{TABLE}/chat", 201, keyed=True)
async def say(call: Call, body: bodies.Message) -> bodies.Messages:
    """Say something to the table."""
    table, number = await call.say(body.text)
    said = table.new_chats or await call.service.chat(table, number - 1, limit=1)
    return bodies.Messages(outbound.chat(table, said), None)


@endpoint("POST", f"{TABLE}/hidden")
async def hide(call: Call, body: bodies.Hide) -> State:
    """Hide what was written with a move, a chat message or a name; or undo that. Host only."""
    if body.stream == "log":
        return call.state(await call.hide(body.number, body.hidden))
    if body.stream == "chat":
        return call.state(
            await call.change(words.hide_chat, number=body.number, hidden=body.hidden)
        )
    return call.state(await call.change(words.hide_name, seat=body.number, hidden=body.hidden))


@endpoint("PUT", f"{TABLE}/clock")
async def set_clock(call: Call, body: bodies.Clock) -> State:
    """Pause or restart the turn clock."""
    return call.state(await call.change(deadlines.pause_clock, paused=body.paused))


@endpoint("PUT", f"{TABLE}/preferences")
async def set_preferences(call: Call, body: bodies.Preferences) -> State:
    """Set your seat's private preferences."""
    table = await call.change(preferences.set_preferences, names=body.preferences, seat=body.seat)
    return call.state(table)


@endpoint("PUT", f"{TABLE}/webhook")
async def set_webhook(call: Call, body: bodies.Webhook) -> State:
    """Have your turn alerts sent to this address; an empty one stops them."""
    return call.state(await call.set_webhook(body.url))


@endpoint("GET", f"{TABLE}/webhook")
async def webhook(call: Call) -> bodies.WebhookStatus:
    """Where your alerts go, and whether the last one arrived."""
    table = await call.open()
    own = outbound.private(table, table.seat_of(call.token))
    return bodies.WebhookStatus(own.webhook, own.webhook_problem or None)


@endpoint("POST", f"{TABLE}/webhook/test")
async def test_webhook(call: Call) -> bodies.WebhookStatus:
    """Send a test alert now. If it does not arrive, a 409 says why."""
    await call.test_webhook()
    return await webhook(call)


def _seated(call: Call, table: Table) -> bodies.Seated:
    link = call.site.seat_link(call.connection, table.id, call.token or "")
    return bodies.Seated(table.id, table.seat_of(call.token), call.token, link)
