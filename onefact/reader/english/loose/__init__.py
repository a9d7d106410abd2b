"""Readings that leave words unread, for the `likely` policy. Nothing here reads a fact."""

from onefact.reader.english.loose.accounts import Account
from onefact.reader.english.loose.claims import About, Said, claims_around, stated_of
from onefact.reader.english.loose.clues import kind_clues, relation_clues, word_clues
from onefact.reader.english.loose.guesses import WITHIN, Guess, Guesser, step_name
from onefact.reader.english.loose.names import subjects
from onefact.reader.english.loose.sketch import Sketch

__all__ = [
    "WITHIN",
    "About",
    "Account",
    "Guess",
    "Guesser",
    "Said",
    "Sketch",
    "claims_around",
    "kind_clues",
    "relation_clues",
    "stated_of",
    "step_name",
    "subjects",
    "word_clues",
]
