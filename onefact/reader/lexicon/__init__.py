"""The reader's vocabulary: set phrases, kinds of thing and demonyms, each read from a data file."""
