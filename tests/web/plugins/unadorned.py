"""A plug-in with no board, and with one label for several moves."""

from dataclasses import replace

import awkward
from msgspec import Struct

from lunchtable.engine import BySeat, Move, Seat


class View(Struct):
    numbers: BySeat[int]
    last: Seat


class Taunt(Move, frozen=True, tag="taunt"):
    whom: Seat

    def label(self, view, names):
        return "Boo"


class Bribe(awkward.Name, frozen=True, tag="bribe"):
    whom: Seat = 0


class Taunting(awkward.Numbers):
    def moves(self, seat):
        return Taunt(0), Taunt(1), Bribe(whom=0), Bribe(whom=1)

    def apply(self, seat, move, ctx):
        self.numbers[move.whom] = move.number

    def view(self, seat):
        return View(tuple(self.numbers), 1)


SPEC = replace(awkward.SPEC, name="unadorned", package=__name__, game=Taunting)
