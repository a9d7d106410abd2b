"""What `\\w` leaves out of words."""

import unicodedata
from functools import cache
from itertools import chain, groupby

_PLANES_WITH_MARKS = (range(0x300, 0x3100), range(0xA600, 0xAC00), range(0xFB00, 0x1F000))


@cache
def combining_marks() -> str:
    """The inside of a character class. Hindi, Thai and many other scripts write vowels as marks."""
    runs = []
    characters = map(chr, chain(*_PLANES_WITH_MARKS))
    for is_mark, group in groupby(characters, lambda character: unicodedata.category(character)[0] == "M"):
        if is_mark:
            run = list(group)
            runs.append(f"{run[0]}-{run[-1]}")
    return "".join(runs)
