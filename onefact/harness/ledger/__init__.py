"""The record of which questions were developed on, sealed and spent."""

from onefact.harness.ledger.book import Ledger, LedgerEntry, keys_of
from onefact.harness.ledger.developed_on import developed_on

__all__ = ["Ledger", "LedgerEntry", "developed_on", "keys_of"]
