"""From findings to an answer, a decline or a verdict, with its explanation."""
