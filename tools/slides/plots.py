"""Pull a stored plot, or those of its panels that a slide has room for."""

import re
from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
from PIL import Image

from tools.prose_check import alt_text
from tools.slides.markup import drawn
from tools.slides.material import Material, Piece, Unusable, listed

BAND = re.compile(r"(\d+)-(\d+)")
NEARLY_WHITE = 245
REACH = 0.04  # of the height: how far a cut may move to find a blank row


def _on_white(png: str) -> Image.Image:
    with Image.open(BytesIO(b64decode(png))) as original:
        ground = Image.new("RGBA", original.size, "white")
        ground.alpha_composite(original.convert("RGBA"))
    return ground.convert("RGB")


def _cut(pixels: np.ndarray, percent: int) -> int:
    """Cut only between panels, so that a redrawn plot is refused rather than sliced."""
    height = len(pixels)
    blank = np.array([0, *np.flatnonzero(pixels.min(axis=(1, 2)) >= NEARLY_WHITE), height])
    nearest = blank[np.abs(blank - height * percent / 100).argmin()]
    if abs(nearest / height - percent / 100) > REACH:
        gaps = ", ".join(map(str, sorted({round(100 * row / height) for row in blank})))
        raise Unusable(f"{percent}% উচ্চতায় কাটলে ছবির ভেতর দিয়ে কাটা পড়ে। ফাঁক আছে এখানে: {gaps}")
    return int(nearest)


def _cropped(image: Image.Image, bands: list[str]) -> Image.Image:
    pixels, kept = np.asarray(image), []
    for band in bands:
        ends = BAND.fullmatch(band)
        top, bottom = (_cut(pixels, int(end)) for end in ends.groups()) if ends else (0, 0)
        if top >= bottom:
            raise Unusable('crop-এ ওপর থেকে উচ্চতার শতাংশ লিখুন, যেমন crop="0-50"।')
        kept.append(pixels[top:bottom])
    return Image.fromarray(np.concatenate(kept))


def plot(lesson: Material, where: str, *, crop: str = "", given: bool = False) -> Piece:
    """A `given` band belongs to a guess's question, so it may come before the guess."""
    if given and not crop:
        raise Unusable("given চলে শুধু crop-এর সঙ্গে, ছবির যে অংশে উত্তর নেই সেটুকু দেখাতে।")
    block = lesson.find(where, "plot")
    image = _cropped(_on_white(block.content), listed(crop) or ["0-100"])
    png = BytesIO()
    image.save(png, "PNG")
    content = b64encode(png.getvalue()).decode()
    return Piece(
        drawn("plot", content, alt_text(block.cell), *image.size), None if given else block
    )
