"""The learned proposer: guesses which plain question was meant, and says how far to trust its answer.

Importing its modules needs the `likely` extra.
"""
