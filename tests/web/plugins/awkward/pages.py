import time
from pathlib import Path

from lunchtable.kit.pages import Page, Show


def wait(visit):
    while visit.posted and not Path(visit.form["until"]).exists():
        time.sleep(0.02)
    return Show("greeting.html", {"greet": lambda name: f"Hello, {name}."})


PAGES = (Page("wait", lambda visit: wait(visit)),)
