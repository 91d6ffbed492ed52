"""Visit each slide in Chromium: measure whether it can be read, and photograph it."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from tools.editing.faults import Fault
from tools.slides.deck import Deck

SCREENS = [(1280, 720), (1024, 768)]
MEASURE = Path(__file__).with_name("measure.js")
# Each of measure.js's complaints, which comes with an amount in the slide's pixels.
COMPLAINTS = {
    "outside": "{amount} px জায়গার বাইরে চলে গেছে",
    "clipped": "{amount} px কাটা পড়েছে",
    "overlap": "পাশের অংশের ওপর {amount} px উঠে গেছে",
    "small": "লেখা মাত্র {amount} px",
    "headline": "শিরোনাম {amount} লাইনের",
    "offscreen": "স্লাইড পর্দার {amount} px বাইরে",
    "stuck": "ছবিটি আঁকা যায়নি",
}
SHEET_COLUMNS, SHEET_ROWS, THUMBNAIL, GAP = 2, 3, (640, 360), 8


def open_deck(browser: Browser, file: Path, troubles: list[str]) -> Page:
    """Script errors, missing files and requests to any host are added to `troubles`."""
    page = browser.new_page()
    page.on("pageerror", lambda error: troubles.append(error.message))
    page.on("console", lambda said: troubles.append(said.text) if said.type == "error" else None)
    local = ("file:", "data:")
    page.on("request", lambda r: None if r.url.startswith(local) else troubles.append(r.url))
    page.goto(file.resolve().as_uri())
    page.wait_for_selector(".reveal.ready")
    page.evaluate(MEASURE.read_text(encoding="utf-8"))
    return page


def _complaints(page: Page, deck: Deck) -> Iterator[Fault]:
    lines = [1, *(slide.script.headline.line for slide in deck.slides)]  # the cover has none
    seen = set()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for number, kind, amount, text in page.evaluate("measureDeck()"):
            if (number, kind) not in seen:
                seen.add((number, kind))
                complaint = COMPLAINTS[kind].format(amount=amount)
                message = f'স্লাইড {number + 1} ({width}×{height}): {complaint}: "{text}"'
                yield Fault(deck.path, lines[number], message)


def legibility_faults(browser: Browser, deck: Deck, folder: Path) -> list[Fault]:
    troubles: list[str] = []
    with open_deck(browser, folder / f"{deck.name}.html", troubles) as page:
        faults = list(_complaints(page, deck))
    return faults + [Fault(deck.path, 1, f"ব্রাউজারে গোলমাল: {trouble}") for trouble in troubles]


def write_contact_sheets(browser: Browser, deck: Deck, folder: Path, target: Path) -> None:
    """Every slide with all its steps shown, a few to a picture."""
    target.mkdir(parents=True, exist_ok=True)
    for stale in target.glob(f"{deck.name}-*.png"):
        stale.unlink()
    photos = []
    with open_deck(browser, folder / f"{deck.name}.html", []) as page:
        for number in range(len(deck.slides) + 1):
            page.evaluate("showSlide", number)
            photos.append(Image.open(BytesIO(page.screenshot())).resize(THUMBNAIL))
    width, height = (side + GAP for side in THUMBNAIL)
    per_sheet = SHEET_COLUMNS * SHEET_ROWS
    for first in range(0, len(photos), per_sheet):
        sheet = Image.new("RGB", (SHEET_COLUMNS * width, SHEET_ROWS * height), "gray")
        for place, photo in enumerate(photos[first : first + per_sheet]):
            sheet.paste(photo, (place % SHEET_COLUMNS * width, place // SHEET_COLUMNS * height))
        sheet.save(target / f"{deck.name}-{first // per_sheet + 1}.png")
