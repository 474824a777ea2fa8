"""Every endpoint. Each docstring is its summary in the OpenAPI document."""

import asyncio
from typing import cast

from starlette.responses import Response

from lunchtable.engine import Seat
from lunchtable.engine.fields import AnyField
from lunchtable.engine.registry import find_game, installed_games
from lunchtable.tables import bots, chat, deadlines, lobby, outbound, play, preferences, seating
from lunchtable.tables.bots import Hint
from lunchtable.tables.outbound import State
from lunchtable.tables.play import Submission
from lunchtable.tables.repository import PAGE
from lunchtable.tables.table import Table
from lunchtable.web.api import bodies
from lunchtable.web.api.endpoint import Call, endpoint
from lunchtable.web.downloads import download

TABLE = "/api/tables/{table}"


@endpoint("GET", "/healthz")
async def health(call: Call) -> bodies.Health:
    """Whether the server can read its database."""
    await asyncio.to_thread(call.service.repository.store.versions, ["healthz"])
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


@endpoint("POST", "/api/tables", 201)
async def create_table(call: Call, body: bodies.NewTable) -> bodies.Seated:
    """Make a table, and take its first seat as the host."""
    spec = find_game(body.game)
    options = spec.read_options(body.options or {})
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
    table = await call.change(lobby.configure, options=body.options, settings=body.settings)
    return call.state(table)


@endpoint("POST", f"{TABLE}/seats", 201)
async def add_seat(call: Call, body: bodies.NewSeat) -> bodies.Seated:
    """Sit down; or seat someone on the same device; or, as the host, seat a bot."""
    if body.bot:
        bot = "default" if body.bot is True else body.bot
        table = await call.change(seating.add_bot, bot=bot, name=body.name)
        return bodies.Seated(table.id, len(table.names) - 1)
    if body.same_device:
        table = await call.change(seating.share_device, name=body.name)
        return bodies.Seated(table.id, len(table.names) - 1)
    return _seated(call, await call.sit_down(body.name))


@endpoint("DELETE", f"{TABLE}/seats/{{seat}}")
async def remove_seat(call: Call, seat: Seat) -> State:
    """Leave for good or, as the host, remove someone. In the lobby, later seats move up."""
    return call.state(await call.change(seating.remove, seat=seat))


@endpoint("PUT", f"{TABLE}/seats/{{seat}}/bot")
async def hand_to_bot(call: Call, seat: Seat) -> State:
    """Have a bot stand in for yourself or for an absent player."""
    return call.state(await call.change(seating.hand_to_bot, seat=seat))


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


@endpoint("GET", f"{TABLE}/hint")
async def hint(call: Call) -> Hint:
    """What the default bot would play in your seat, and why."""
    table = await call.table()
    return bots.hint(table, table.seat_of(call.token))


@endpoint("POST", f"{TABLE}/close")
async def close(call: Call) -> State:
    """End the game as it stands, and reveal the dice. Host only."""
    return call.state(await call.change(play.close))


@endpoint("POST", f"{TABLE}/rematch", 201)
async def rematch(call: Call) -> bodies.Seated:
    """Take a seat at the rematch, setting it up if nobody has."""
    return _seated(call, await call.rematch())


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
    table = await call.table()
    return download(await call.export(table, table.viewer(call.token), query.format))


@endpoint("GET", f"{TABLE}/chat")
async def read_chat(call: Call, query: bodies.After) -> bodies.Messages:
    """A page of the chat."""
    table, until = await call.table(), query.after + PAGE
    messages = outbound.chat(table, await call.service.chat(table, query.after))
    return bodies.Messages(messages, until if until < table.record.chats else None)


@endpoint("POST", f"{TABLE}/chat", 201)
async def say(call: Call, body: bodies.Message) -> bodies.Messages:
    """Say something to the table."""
    table = await call.change(chat.say, counts_as="chat messages", text=body.text)
    return bodies.Messages(table.new_chats, None)


@endpoint("POST", f"{TABLE}/hidden")
async def hide(call: Call, body: bodies.Hide) -> State:
    """Hide what was written with a move, or a chat message. Host only."""
    if body.stream == "chat":
        return call.state(await call.change(chat.hide_chat, number=body.number))
    return call.state(await call.hide(body.number))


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


def _seated(call: Call, table: Table) -> bodies.Seated:
    link = call.site.seat_link(call.connection, table.id, call.token or "")
    return bodies.Seated(table.id, table.seat_of(call.token), call.token, link)
