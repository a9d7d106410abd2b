"""Words and their folded forms.

Stores index names by `name_key`, so a change to what it returns needs a new store format.
"""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʻ`´′", "'"))
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h"}
)
_SHORT_FORMS = {"st": "saint", "mt": "mount", "&": "and", "dr": "doctor", "jnr": "jr", "snr": "sr"}

WORD = re.compile(
    r"""
      [^\W\d_](?:\.\ ?[^\W\d_](?![^\W_]|'(?!s\b)[^\W_]))+(?:\.?'s\b)?   # initials: J. R. R., U.S.'s
    | [^\W_]+(?:'[^\W_]+)*(?:\+\+?|\#)?                                 # Gulliver's; C++ is not C
    | &
    """,
    re.VERBOSE | re.IGNORECASE,
)


def tidy(text: str) -> str:
    """Give every apostrophe, space and composed character one spelling."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    return " ".join(text.replace("`", "'").split())


@lru_cache(maxsize=1 << 15)
def fold_word(word: str) -> str:
    """Fold one match of `WORD` for case, accents, inner punctuation and short forms."""
    word = word.casefold()
    if not word.isascii():
        decomposed = unicodedata.normalize("NFKD", word)
        word = "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_UNACCENTED)
    if not word.isalnum():
        word = word.replace("'", "").replace(".", "").replace(" ", "")
    return _SHORT_FORMS.get(word, word)


def name_key(name: str) -> str:
    """The form in which names are compared; empty for a name with no letter or digit."""
    return " ".join(map(fold_word, WORD.findall(tidy(name))))
