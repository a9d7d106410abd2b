"""Splits text into words, numbers and dates, each in one spelling."""

import re
import tomllib
import unicodedata
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

WORDS = {
    name: tuple(words.split())
    for name, words in tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8")).items()
}
MONTHS = WORDS["months"]
FUNCTION_WORDS = frozenset(WORDS["function"])

_SPELT_NUMBERS = {
    **{word: value for name in ("cardinals", "ordinals") for value, word in enumerate(WORDS[name])},
    **{word: 10 * tens for name in ("tens", "tenths") for tens, word in enumerate(WORDS[name], 2)},
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_MONTHS = {month[:3]: month for month in MONTHS} | {"sept": "september"}
_ROMAN = {
    "X" * tens + unit: 10 * tens + value
    for tens in range(6)
    for value, unit in enumerate(["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"])
}
_PLAIN = str.maketrans(
    {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ı": "i", "æ": "ae", "Æ": "Ae", "œ": "oe"}
    | {"’": "'", "‘": "'", "−": "-", "&": " and ", "%": " percent "}
)
# Each rewrite is tried only on a text whose lower case holds one of its cues, which is much faster.
_REWRITES = tuple(
    (cues, re.compile(pattern), replacement)
    for cues, pattern, replacement in (
        (["[", "://"], r"\[\^?\d+\^?\]|https?://\S+(?=\s)", " "),
        # Text copied from a page may lose the space before a link: "built byIltutmish".
        ([""], r"\b([a-z]{2,}+)(?=[A-Z][a-z]|\d{4})", r"\1 "),
        (["n't"], r"(?i)n't\b", " not"),
        (
            ["r than", "d of", " but"],
            r"(?i)\b(?:rather than|instead of|other than|any(?:thing|one|body|where) but)\b",
            "not",
        ),
        (["not "], r"(?i)\bnot (?=only\b|just\b)", ""),
        (["no."], r"(?i)\bno\.(?= ?\d)", "number "),
        (["minus "], r"(?i)\bminus (?=\d)", "-"),
        # R.E.M. is REM, and B.C. is BC.
        (
            ["."],
            r"\b(?=.\.)(?:(?:[A-Z]\. ?){2,}|(?:[a-z]\.){2,}|(?:[A-Z]\.)+[A-Z]\b)",
            lambda match: re.sub("[. ]", "", match[0]) + " ",
        ),
        (["0s", "0's"], r"(?<![\d.,])([2-9]0)'?s\b", r"19\1s"),
        (
            [" ", ","],
            r"\d(?<![\d.,]\d)\d{0,2}(?:[, ]\d{3})+(?!\d)",
            lambda match: re.sub("[, ]", "", match[0]),
        ),
        (
            ["-0", "-1"],
            r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?:T00:00:00Z?)?\b",
            lambda match: f"{match[3]} {MONTHS[int(match[2]) - 1].title()} {match[1]}",
        ),
        (
            "./",
            r"(\d(?<!\w\d)\d?)([./])(\d\d?)\2(\d{4})\b",
            lambda match: _numeric_date(match[1], match[3], match[4]),
        ),
        ("-–/", r"\b(1\d|20)(\d\d) ?[-–/] ?(\d\d)\b(?![-/])", r"\1\2–\1\3"),
    )
)
# No rewrite applies to such a text, and most golds are one.
_PLAIN_WORDS = re.compile(r"(?:(?!(?i:than|instead|but|not)\b)[A-Za-z][a-z]*+(?:[ ()?]++|\Z))*+")
_UNPLAIN = re.compile(r"[^\0-$'-\x7f]+")
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![^\s(:=$])-)?\d+(?:\.\d+)?)(?:st|nd|rd|th)?(?P<decade>'?s(?![a-z]))?"
    r"|(?P<word>(?:[^\W\d_]++|[\u0900-\u0dff])+(?:\+\+|[+#](?!\w))?)"
)
_SENTENCE_END = re.compile(r"[.!?][\"”')]*\s|\n")
_FOOTNOTED_YEAR = re.compile(r"(1\d{3}|20\d\d)[1-9]{1,2}")
_LONGEST_NUMBER = 30
_WORDS_OF_A_SENTENCE = 6


class Token(NamedTuple):
    text: str
    """Folded. A number is in digits, with its sign, and ends in "bc" or "s" for an era or a decade."""
    gap: str
    """The punctuation before it."""
    is_number: bool = False
    is_capitalised: bool = False
    is_upper: bool = False
    opens_sentence: bool = False


@lru_cache(maxsize=4096)
def tokenise(text: str) -> tuple[Token, ...]:
    text = _rewritten(text)
    is_prose = len(text.split()) >= _WORDS_OF_A_SENTENCE
    tokens: list[Token] = []
    end = 0
    for match in _TOKEN.finditer(text):
        gap, end = text[end : match.start()], match.end()
        previous, signs = tokens[-1] if tokens else None, gap.strip()
        if word := match["word"]:
            # Keys are often in lower case, so "charles i" must be "Charles I".
            ends_name = previous and (end == len(text) or (previous.is_capitalised and word.isupper()))
            token = _word(word, signs, bool(ends_name) and not signs)
        else:
            digits = match["number"]
            # Search engines' answers carry footnote marks: "in Paris1 until 19052."
            if is_prose and text[end : end + 1] in ".," and (year := _FOOTNOTED_YEAR.fullmatch(digits)):
                digits = year[1]
            elif is_prose and previous and not gap and len(previous.text) > 3:
                continue
            token = Token(_canonical(digits) + ("s" if match["decade"] else ""), signs, is_number=True)
        if previous and previous.is_number and (merged := _merged(previous, token, word or "")):
            tokens[-1] = merged
        elif previous is None or (gap != " " and _ends_sentence(previous, gap)):
            tokens.append(token._replace(opens_sentence=True))
        else:
            tokens.append(token)
    return tuple(tokens)


def _rewritten(text: str) -> str:
    text = _UNPLAIN.sub(lambda match: _plain(match[0]), text)
    if _PLAIN_WORDS.fullmatch(text):
        return text
    folded = text.lower()
    for cues, pattern, replacement in _REWRITES:
        if any(map(folded.__contains__, cues)):
            text = pattern.sub(replacement, text)
            folded = text.lower()
    return text


def _plain(signs: str) -> str:
    letters = unicodedata.normalize("NFKD", signs)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)


def _ends_sentence(last: Token, gap: str) -> bool:
    is_initial = len(last.text) < 3 and not last.is_number and "\n" not in gap
    return not is_initial and bool(_SENTENCE_END.search(gap))


def _numeric_date(one: str, other: str, year: str) -> str:
    """Day and month may come in either order, so both readings are given."""
    orders = dict.fromkeys([(int(one), int(other)), (int(other), int(one))])
    return (
        " and ".join(f"{day} {MONTHS[month - 1].title()} {year}" for day, month in orders if 1 <= month <= 12)
        or year
    )


@lru_cache(maxsize=1 << 16)
def _word(word: str, gap: str, ends_name: bool) -> Token:
    folded = word.casefold()
    if folded in _SPELT_NUMBERS:
        return Token(str(_SPELT_NUMBERS[folded]), gap, is_number=True)
    if word.upper() in _ROMAN and (len(word) > 1 or ends_name):
        return Token(str(_ROMAN[word.upper()]), gap, is_number=True)
    return Token(
        _SHORT_MONTHS.get(folded, folded), gap, is_capitalised=word[0].isupper(), is_upper=word.isupper()
    )


def _merged(previous: Token, token: Token, word: str) -> Token | None:
    """The one number that two tokens make: "twenty-one", "1.5 million", "44 BC"."""
    if token.gap not in ("", "-") or not previous.text[-1].isdigit():
        return None
    if token.text in ("bc", "bce"):
        return previous._replace(text=f"{previous.text}bc")
    if token.text in ("ad", "ce"):
        return previous
    if len(previous.text) > _LONGEST_NUMBER:
        return None
    if token.text in _SCALES:
        return previous._replace(text=_canonical(f"{Decimal(previous.text) * _SCALES[token.text]:f}"))
    added = _SPELT_NUMBERS.get(word.casefold(), 0)
    if added and previous.text.isdigit() and previous.text.endswith("0" * len(str(added))):
        return previous._replace(text=str(int(previous.text) + added)) if int(previous.text) >= 20 else None
    return None


def _canonical(digits: str) -> str:
    sign, (whole, _, fraction) = "-" * digits.startswith("-"), digits.lstrip("-").partition(".")
    return sign + f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
