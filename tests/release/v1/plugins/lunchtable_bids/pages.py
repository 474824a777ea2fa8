from lunchtable.engine import Number
from lunchtable.kit.pages import Download, OpenTable, Page, Show


def pad(visit):
    if visit.files:
        return Download("bids.txt", "text/plain", visit.files["bids"][::-1])
    if visit.posted:
        return OpenTable(visit.form["host"], {"prize": 3}, [("Before", "It was raining.")])
    watched = visit.watch(visit.form["table"]) if "table" in visit.form else None
    field = Number(name="guess", label="Your guess", min=1, max=9, default=4)
    return Show("pad.html", {"watched": watched, "field": field})


PAGES = (Page("pad", pad, "Bidding pad"),)
