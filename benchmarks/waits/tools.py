"""What a deck's owner and a forum's player wait for, on a slow phone."""

import time
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.phone import BUSY, Phone, fresh_server, launch_chromium
from benchmarks.waits import inputs
from benchmarks.waits.inputs import Size, Timing


def deck(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium, Phone(chromium) as phone:
        body = {"game": "nerds-unite", "file": b64encode(inputs.deck_file(size, rng)).decode()}
        link = server.http.post("/api/decks", json=body).raise_for_status().json()["links"]["edit"]
        page = phone.page
        phone.slow_line()
        phone.slow_processor()
        yield "a deck to open", phone.visit(link, "#toolbar")

        page.locator(".tool summary", has_text="Print").tap()
        with page.expect_download() as download:
            page.get_by_role("button", name="Make the PDF").tap()
            began = time.perf_counter()
        download.value.path()
        yield "a PDF", (time.perf_counter() - began) * 1000

        yield "a card to open", phone.visit(f"{link}?card={size.cards // 2}", "#steps")
        page.wait_for_load_state()
        write = partial(page.fill, "#effect", f"Everyone else discards {rng.randint(2, 3)} cards.")
        yield "a card to be saved, from the last key", *phone.time(write, "[data-state=saved]")
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": inputs.photo(size, rng)}
        choose = partial(page.set_input_files, "[name=photo]", file)
        shown, kept = phone.time(choose, ".photo-chosen", "#preview [src*='/photos/']")
        yield from [("a photo to show on its card", shown), ("a photo to be saved", kept)]


def audit(size: Size, rng: Random) -> Iterator[Timing]:
    with fresh_server() as server, launch_chromium() as chromium, Phone(chromium) as phone:
        page = phone.open(f"{server.url}/games/calvinball/audit")
        page.locator("#thread").evaluate(
            "(box, text) => box.value = text", inputs.thread(size, rng)
        )
        phone.slow_line()
        phone.slow_processor()
        shown, done = phone.time_tap("[value=audit]", BUSY, "#verdict")
        yield from [("a tap on a forum page", shown), ("an audit", done)]
        shown, done = phone.time_tap("[name=answer]:visible", BUSY, "#answered")
        yield from [("a tap on a forum page", shown), ("an answer to an audit's question", done)]
