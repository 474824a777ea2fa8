"""The interface between a game's rules and everything that runs them."""

from lunchtable.engine.chance import FastContext, NeedRoll, Recorder, Roll, Script, Source
from lunchtable.engine.errors import BadInput, IllegalMove
from lunchtable.engine.fields import Choice, Field, Number, Text, Upload
from lunchtable.engine.game import Context, Event, Game, Move, Options, Result
from lunchtable.engine.muse import Muse
from lunchtable.engine.offers import Offer, offers, read_move
from lunchtable.engine.seats import BySeat, Names, Seat
from lunchtable.engine.spec import Bot, GameSpec

__all__ = [
    "BadInput",
    "Bot",
    "BySeat",
    "Choice",
    "Context",
    "Event",
    "FastContext",
    "Field",
    "Game",
    "GameSpec",
    "IllegalMove",
    "Move",
    "Muse",
    "Names",
    "NeedRoll",
    "Number",
    "Offer",
    "Options",
    "Recorder",
    "Result",
    "Roll",
    "Script",
    "Seat",
    "Source",
    "Text",
    "Upload",
    "offers",
    "read_move",
]
