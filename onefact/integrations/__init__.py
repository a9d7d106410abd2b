"""The reader as tools for a language model. `mcp` and `langchain` each need the extra of that name."""
