"""Question sets, scorers, the judging rule, and sealed runs. __init__.pyi lists what is exported."""

import lazy_loader

# Importing an auditor passes through this package, and must not load the reader.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
