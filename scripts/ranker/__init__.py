"""Trains and cross-validates the models of the `likely` policy."""
