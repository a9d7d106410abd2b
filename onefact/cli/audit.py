"""`onefact audit`."""

import typer

from onefact.cli import audit_ask_rate, audit_query_bank, audit_rule

app = typer.Typer(
    no_args_is_help=True, help="Check whether a judging rule, a count or a bank supports a figure."
)

for command in (audit_rule, audit_ask_rate, audit_query_bank):
    app.add_typer(command.app)
