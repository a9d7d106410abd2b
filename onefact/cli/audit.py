"""`onefact audit`."""

import typer

from onefact.cli.audit_ask_rate import app as ask_rate
from onefact.cli.audit_query_bank import app as query_bank
from onefact.cli.audit_rule import app as rule

app = typer.Typer(
    no_args_is_help=True, help="Check whether a judging rule, a count or a bank supports a figure."
)

for command in (rule, ask_rate, query_bank):
    app.add_typer(command)
