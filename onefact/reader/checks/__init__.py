"""Holds each claim of a question against the facts."""
