"""The store: one read-only SQLite file, built from a dump. __init__.pyi lists what is exported."""

import lazy_loader

# Reading a store should not wait for the builder's imports.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
