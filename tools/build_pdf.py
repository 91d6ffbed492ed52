"""Print the whole book to one PDF: `python -m tools.build_pdf`."""

import argparse
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser
from pypdf import PdfReader

from instructor.grader.command_line import run
from instructor.grader.notes import BENGALI_DIGITS
from tools import ROOT
from tools.build_book import SITE, build_book
from tools.chromium import offline_chromium
from tools.quiz_answers import take_answers

PDF = ROOT / "_build" / "book.pdf"
FRAME = """<!doctype html><html lang="bn"><meta charset="utf-8"><title></title>
<link rel="stylesheet" href="_static/base.css">
<link rel="stylesheet" href="_static/content.css">
<link rel="stylesheet" href="_static/teaching.css">
<link rel="stylesheet" href="_static/explorable.css">
<link rel="stylesheet" href="_static/print.css">
<div class="cover"><h1></h1>
<p>কোন মডেল দিয়ে শুরু করবেন, কীভাবে সৎ তুলনা করবেন, আর tuning-এ কতটা খরচ করবেন</p></div>
<div class="contents"><h1>সূচিপত্র</h1></div>
<main></main></html>"""


def read_html(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def join_pages(site: Path) -> BeautifulSoup:
    """One document of every page in the menu, after a cover and the contents."""
    book = BeautifulSoup(FRAME, "html.parser")
    search_page = read_html(site / "search.html")  # its addresses start from the site's root
    for place in book.select("title, .cover h1"):
        place.string = search_page.select(".book-title")[0].get_text()
    contents, main = book.select(".contents, main")
    # Short ASCII names, which a PDF's destinations keep unchanged.
    anchors: dict[str, str] = {}
    for entry in search_page.select("#menu :is(.caption, li > a)"):
        if entry.name != "a":
            contents.append(book.new_tag("p", string=entry.get_text()))
            continue
        address = str(entry["href"])
        article = read_article(site, address)
        for target in [article, *article.select("[id]")]:
            name = address if target is article else f"{address}#{target['id']}"
            target["id"] = anchors[name] = f"at-{len(anchors)}"
        main.append(article)
        contents.append(contents_line(book, article, address))
    for link in book.select("a[href]"):
        address = unquote(str(link["href"]))
        if address in anchors:
            link["href"] = f"#{anchors[address]}"
        elif not urlsplit(address).scheme:
            link.unwrap()  # a file of the site, which would become a path on this machine
    if answers := take_answers(book):
        main.append(answers)
        contents.append(contents_line(book, answers, f"#{answers['id']}"))
    return book


def contents_line(book: BeautifulSoup, article: Tag, address: str) -> Tag:
    line = book.new_tag("a", href=address, string=article.select("h1")[0].get_text())
    line.extend(book.new_tag("span", attrs={"class": kind}) for kind in ("leader", "number"))
    return line


def read_article(site: Path, address: str) -> Tag:
    """A page's text as paper needs it, with its addresses starting from the site's root."""
    article = read_html(site / address).select("article")[0]
    for screen_only in article.select("nav, .headerlink, details.hide"):
        screen_only.decompose()
    for cell in article.select(".cell"):
        if not cell.get_text().strip():
            cell.decompose()  # or a heading would keep to it, and not to the figure that follows
    for link in article.select("a.term, a.zip"):
        link.unwrap()
    for details in article.select("details"):
        details["open"] = ""
    for link in article.select("a[href]"):
        link["href"] = urljoin(address, str(link["href"]))
    for image in article.select("img"):
        image["src"] = urljoin(address, str(image["src"]))
        image["loading"] = "eager"
    return article


def print_book(site: Path, browser: Browser) -> bytes:
    """Print twice: Chromium cannot refer to a page's number, so the first print finds them."""
    book = join_pages(site)
    with TemporaryDirectory() as scratch, browser.new_page() as page:
        document = Path(scratch, "book.html")
        for element in book.select("link, img"):
            attribute = "href" if element.name == "link" else "src"
            element[attribute] = urljoin(f"{site.as_uri()}/", str(element[attribute]))
        document.write_text(str(book), encoding="utf-8")
        page.emulate_media(media="print")
        page.goto(document.as_uri(), timeout=0)
        page.evaluate("document.fonts.ready")
        proof = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
        numbers = {
            name.replace("/", "#"): str(index + 1).translate(BENGALI_DIGITS)
            for name, place in proof.named_destinations.items()
            if (index := proof.get_destination_page_number(place)) is not None
        }
        page.eval_on_selector_all(
            ".contents a, a.to-page",
            "(lines, numbers) => lines.forEach(line => line.lastChild.append(numbers[line.hash]))",
            numbers,
        )
        return pack(page.pdf(prefer_css_page_size=True, outline=True, tagged=True))


def pack(printed: bytes) -> bytes:
    """Compress the tags for screen readers, which are half of what Chromium writes."""
    try:
        import pikepdf
    except ImportError:  # not installed on macOS
        return printed
    packed = BytesIO()
    with pikepdf.open(BytesIO(printed)) as pdf:
        pdf.save(packed, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return packed.getvalue()


def build_site_with_pdf(browser: Browser, site: Path, *, source: Path = ROOT, lite: bool) -> Path:
    """Build a site that holds its own PDF and links to it. Return the PDF's path."""
    build_book(site, source=source, lite=lite, pdf=PDF.name)
    pdf = site / PDF.name
    pdf.write_bytes(print_book(site, browser))
    return pdf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--site", action="store_true", help="also build the site, with the PDF in it"
    )
    with_site = parser.parse_args().site
    with offline_chromium() as browser, TemporaryDirectory() as scratch:
        site = SITE if with_site else Path(scratch).resolve()
        printed = build_site_with_pdf(browser, site, lite=with_site)
        PDF.parent.mkdir(exist_ok=True)
        shutil.copy(printed, PDF)
    print(PDF)


if __name__ == "__main__":
    run(main)
