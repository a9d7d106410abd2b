"""Auditors that stop people publishing a number which their data does not support."""

import lazy_loader

# Each auditor in __init__.pyi loads alone, since only the rule's needs a store.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
