"""Question sets, scorers, the judging rule, and sealed runs."""
