"""Trains the learned proposer: `python -m scripts.likely --store extract.db`."""
