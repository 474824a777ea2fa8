"""Run the command line in this process."""

import io
import json
import sys
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple

import pytest

from lunchtable.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@cache
def _installed(group, *path):
    """Looking through the packages is much of a short command, so it is done once for a path."""
    return entry_points(group=group)


@pytest.fixture
def lunchtable(capsys, monkeypatch):
    monkeypatch.setattr(
        "lunchtable.cli.main.entry_points", lambda group: _installed(group, *sys.path)
    )

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run
