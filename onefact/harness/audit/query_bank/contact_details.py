"""E-mail addresses and phone numbers, which suggest that a query came from a private log."""

import re
import unicodedata

_EMAIL = re.compile(r"\w@[\w-]++\.[^\W\d_]{2}")
_PHONE = re.compile(
    r"""(?<![\w.,$€£/-])(?!\d\d[.-]\d\d[.-](?:19|20)\d\d\b)(?:   # not a date
        \+\d(?:[\ .()-]{0,2}\d){7,14}                       # international
      | (?:1[\ .-]?)?(?:\(\d{3}\)\ ?|\d{3}[.-]|[2-9]\d\d\ )\d{3}[\ .-]\d{4}   # North American
      | [2-9]\d\d[2-9]\d{6} | 1[3-9]\d{9}                   # unspaced North American and Chinese
      | \(?0[1-9](?:[\ .)-]{0,2}\d){8,9}                    # national, with a leading zero
    )(?![\w-])""",
    re.VERBOSE | re.ASCII,
)


def has_contact_details(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text)
    return bool(_EMAIL.search(text) or _PHONE.search(text))
