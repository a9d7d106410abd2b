"""The grammar's proposer: from English to logical forms. Nothing here reads a fact."""

from onefact.reader.english.grammar import Grammar

__all__ = ["Grammar"]
