"""From English to logical forms, and from problems and values back to English. Nothing here reads a fact."""

from onefact.reader.english.grammar import Grammar, Parsed
from onefact.reader.english.meaning import Reading
from onefact.reader.english.messages import Message, problem_message

__all__ = ["Grammar", "Message", "Parsed", "Reading", "problem_message"]
