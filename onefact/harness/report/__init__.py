"""Shows figures and runs: in a terminal, as Markdown, and as one HTML page."""
