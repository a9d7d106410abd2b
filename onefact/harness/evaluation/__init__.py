"""Asks a system the questions, judges what it says, and adds up the figures."""
