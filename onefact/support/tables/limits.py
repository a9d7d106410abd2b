"""How much of a file is held at once. Each is far above what people bring."""

HEAD_BYTES = 1 << 20  # what the encoding is told from
BLOCK_BYTES = 1 << 16
LINE_CHARACTERS = 10_000_000
DOCUMENT_CHARACTERS = 64_000_000
NESTING = 100
SHEET_ROWS = 1_048_576
LINES_ABOVE_HEADER = 50

# Real tables pack about 5 to 1, so a file past both of these is a bomb or an accident.
UNPACKED_BYTES_ALLOWED = 16_000_000
PACKING_RATIO = 200
