import itertools
import os
import time
from pathlib import Path

from lunchtable.kit.pages import Page, Show


def wait(visit):
    while visit.posted and not Path(visit.form["until"]).exists():
        time.sleep(0.02)
    return Show("greeting.html", {"greet": lambda name: f"Hello, {name}."})


def count(visit):
    return Show("greeting.html", {"greet": lambda name: f"Visit {next(VISITS)} in {os.getpid()}"})


VISITS = itertools.count(1)
PAGES = (
    Page("wait", lambda visit: wait(visit), heavy=True),
    Page("dawdle", wait),
    Page("count", count),
)
