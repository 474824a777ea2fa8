"""Draw the home-screen icons from `icon.svg`: `python -m scripts.icons`, with the `dev` extra."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "src" / "lunchtable" / "web" / "static"
# Phones cut an icon to a shape of their own, and promise only a circle of four fifths its width.
PAPER = "<body style='margin: 19vw; background: #faf5e6'>"


def main():
    chromium = shutil.which("chromium") or sys.exit("This needs chromium on the PATH.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(PAPER + (STATIC / "icon.svg").read_text())
        for size in 180, 192, 512:
            page.set_viewport_size({"width": size, "height": size})
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(64).save(STATIC / f"icon-{size}.png", optimize=True)


if __name__ == "__main__":
    main()
