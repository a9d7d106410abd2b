"""A text's sentences with their offsets, and the referents of a text or a conversation."""
