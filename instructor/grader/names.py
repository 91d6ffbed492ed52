"""When two spellings are one student's name."""

import re
import unicodedata
from difflib import get_close_matches

# Half a class may have one, and each is spelt in many ways.
HONORIFIC = re.compile(
    r"mohd|m[ou]hamm?[ae]d|mo?st|m[ou]samm?[ae]t|মোঃ|মো:|মোছাঃ?|মোসাঃ?|মোসাম্মৎ|ম[োু]হাম্মদ"
)


def name_key(name: str) -> tuple[str, ...]:
    """Case, punctuation and the order of the words make no difference."""
    plain = unicodedata.normalize("NFC", name).casefold()
    return tuple(sorted(re.sub(r"[.,_'’-]", " ", plain).split()))


def telling_words(name: str) -> tuple[str, ...]:
    """Leave out initials, honorifics, and an ID that was typed beside the name."""
    return tuple(
        word
        for word in name_key(name)
        if len(word) > 2 and not HONORIFIC.fullmatch(word) and not re.search(r"\d", word)
    )


def may_be_one_name(first: str, second: str) -> bool:
    """`Rahim Uddin` may be `Md. Rahim Uddin`."""
    one, other = set(name_key(first)), set(name_key(second))
    return bool(one and other) and (one <= other or other <= one)


def are_near_names(first: str, second: str) -> bool:
    """Every word of one is near the other's spelling. A shared surname is not enough."""
    one, other = telling_words(first), telling_words(second)
    return bool(one and other) and (_is_spelt_in(one, other) or _is_spelt_in(other, one))


def _is_spelt_in(words: tuple[str, ...], others: tuple[str, ...]) -> bool:
    # `Salah Uddin` is also written as one word.
    return all(
        word in " ".join(others) or get_close_matches(word, others, cutoff=0.75) for word in words
    )


def are_unlike_names(first: str, second: str) -> bool:
    """Names in two scripts cannot be compared."""
    has_words = telling_words(first) and telling_words(second)
    is_comparable = has_words and not are_in_two_scripts(first, second)
    return bool(is_comparable) and not are_near_names(first, second)


def are_in_two_scripts(first: str, second: str) -> bool:
    return bool(first and second) and first.isascii() != second.isascii()
