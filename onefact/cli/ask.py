"""`onefact ask`, which has a module of its own so that it starts quickly."""

from typing import Annotated

import typer

from onefact.cli.options import READER, Json, ReaderOptions, argument, with_flags
from onefact.cli.printing import Explain, outage_as_json, print_result, result_lines
from onefact.reader import explain as explained

app = typer.Typer()


@app.command()
@with_flags(options=READER)
def ask(
    words: Annotated[list[str], argument("QUESTION", "The question.")],
    options: ReaderOptions,
    as_json: Json = False,
    explain: Explain = False,
) -> None:
    """Answer one question, or decline it and exit with 1.

    Examples:

        onefact ask "Who directed Jaws?"
        onefact ask "Who directed the 1975 film Jaws?" --policy checked --explain
        onefact ask "What is the capital of Bhutan?" --live --contact me@example.org
    """
    question = " ".join(words)
    with outage_as_json(as_json, question), options.open() as reader:
        result, steps = explained(reader, question) if explain else (reader.ask(question), [])
    print_result(result, result_lines(result), as_json=as_json, explanation=steps)
