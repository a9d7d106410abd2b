"""Answers questions from Wikidata with the records it read, or declines and says why."""
