"""From the names in a question to candidate items."""

from onefact.linking.labels import (
    class_key,
    described_terms,
    has_surname,
    is_called_former,
    is_titled_for,
    narrows_word,
)
from onefact.linking.mentions import Mention, Salience, is_name, link
from onefact.linking.prominence import is_close
from onefact.linking.sentence import Sentence, read_sentence
from onefact.linking.spans import lookups, spans_holding
from onefact.linking.typos import correct_typos

__all__ = [
    "Mention",
    "Salience",
    "Sentence",
    "class_key",
    "correct_typos",
    "described_terms",
    "has_surname",
    "is_called_former",
    "is_close",
    "is_name",
    "is_titled_for",
    "link",
    "lookups",
    "narrows_word",
    "read_sentence",
    "spans_holding",
]
