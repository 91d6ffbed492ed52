"""People and places for the questions' scenes, and the grammar to name them."""

from collections.abc import Iterable

# All take the polite forms of verbs: করলেন, তাঁর.
PEOPLE = ["ফারহানা", "মাহমুদ", "সুমাইয়া", "অনির্বাণ", "নুসরাত", "রাকিব", "মৌমিতা", "জুবায়ের"]
PEOPLE += ["শারমিন", "প্রদীপ", "তাসনিম", "ইমরান", "লাবণী", "সজীব", "রুমানা", "কৌশিক"]
TOWNS = ["বগুড়া", "খুলনা", "সিলেট", "রংপুর", "বরিশাল", "কুমিল্লা", "যশোর", "রাজশাহী"]
TOWNS += ["ময়মনসিংহ", "দিনাজপুর", "ফেনী", "পাবনা", "কুষ্টিয়া", "ফরিদপুর", "চট্টগ্রাম", "টাঙ্গাইল"]
VOWEL_SIGNS = "ািীুূেো"


def of(name: str) -> str:
    """The possessive of one of PEOPLE or TOWNS: খুলনার, সিলেটের."""
    return name + ("র" if name[-1] in VOWEL_SIGNS else "ের")


def listed(items: Iterable[object], last: str = "আর") -> str:
    """Join as a sentence does: 3, 5 আর 8."""
    *first, final = map(str, items)
    return f"{', '.join(first)} {last} {final}" if first else final
