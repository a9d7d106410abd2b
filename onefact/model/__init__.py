"""The facts that sources give, and the results that the reader gives."""

from onefact.model.facts import (
    Blank,
    Item,
    ItemId,
    Precision,
    Property,
    PropertyId,
    Quantity,
    Statement,
    Text,
    Time,
    Value,
)
from onefact.model.results import (
    Answer,
    AnswerValue,
    Correction,
    Decline,
    Failure,
    Reason,
    Record,
    Result,
    Rival,
)

__all__ = [
    "Answer",
    "AnswerValue",
    "Blank",
    "Correction",
    "Decline",
    "Failure",
    "Item",
    "ItemId",
    "Precision",
    "Property",
    "PropertyId",
    "Quantity",
    "Reason",
    "Record",
    "Result",
    "Rival",
    "Statement",
    "Text",
    "Time",
    "Value",
]
