"""From the names in a question to candidate items."""

from onefact.linking.mentions import Mention, link
from onefact.linking.sentence import Sentence, read_sentence
from onefact.linking.spans import lookups
from onefact.linking.typos import correct_typos

__all__ = ["Mention", "Sentence", "correct_typos", "link", "lookups", "read_sentence"]
