"""`onefact ask`: one question, with the records read or the reason for declining."""

from typing import Annotated

import typer

from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.cli.printing import AsJson, Explain, outage_as_json, print_result, result_lines

app = typer.Typer()


@app.command()
@with_reader_flags
def ask(
    words: Annotated[list[str], typer.Argument(metavar="QUESTION", help="The question.", show_default=False)],
    options: ReaderOptions,
    as_json: AsJson = False,
    explain: Explain = False,
) -> None:
    """Answer one question, or decline it and exit with 1.

    Examples:

        onefact ask "Who directed Jaws?"
        onefact ask "Who directed the 1975 film Jaws?" --policy checked --explain
        onefact ask "What is the capital of Bhutan?" --live --contact me@example.org
    """
    from onefact.reader import explain as explained

    question = " ".join(words)
    with outage_as_json(as_json, question), options.open() as reader:
        result, steps = explained(reader, question) if explain else (reader.ask(question), [])
    print_result(result, result_lines(result), as_json=as_json, explanation=steps)
