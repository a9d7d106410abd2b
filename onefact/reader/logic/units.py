"""Converts quantities between the units of units.toml."""

from decimal import Decimal

from onefact.model import Item, ItemId, Quantity
from onefact.support.data import data_beside

_DIMENSIONS = data_beside(__file__, "units.toml")
_UNITS: dict[ItemId | None, tuple[str, float]] = {
    unit: (dimension, size) for dimension, units in _DIMENSIONS.items() for unit, (size, _) in units.items()
}
UNIT_ITEMS = {
    unit: Item(unit, label, description=None, sitelinks=0, statements={})
    for units in _DIMENSIONS.values()
    for unit, (_, label) in units.items()
}
"""A small source may lack the unit that an amount is converted to."""


def amount_in(quantity: Quantity, unit: ItemId | None) -> float | None:
    """The amount in another unit; None if that measures something else, or either is unknown."""
    if quantity.unit == unit:
        return float(quantity.amount)
    if quantity.unit not in _UNITS or unit not in _UNITS:
        return None
    (dimension, size), (other_dimension, other_size) = _UNITS[quantity.unit], _UNITS[unit]
    return float(quantity.amount) * size / other_size if dimension == other_dimension else None


def last_place(amount: str) -> float:
    """The value of the amount's last written digit: 0.01 for 8848.86, and 1 for 8800."""
    return float(10.0 ** int(Decimal(amount).as_tuple().exponent))


def is_conversion(one: object, other: object) -> bool:
    """Whether two quantities are one value in two units, to within the rounding of either."""
    if not (isinstance(one, Quantity) and isinstance(other, Quantity)) or one.unit == other.unit:
        return False
    return any(
        (amount := amount_in(source, target.unit)) is not None
        and abs(amount - float(target.amount)) <= last_place(target.amount) / 2
        for source, target in ((one, other), (other, one))
    )


def converted(quantity: Quantity, unit: ItemId) -> Quantity | None:
    """In another unit, with no more significant digits than it was stated with, though at least three."""
    amount = amount_in(quantity, unit)
    digits = max(len(Decimal(quantity.amount).as_tuple().digits), 3)
    return None if amount is None else Quantity(f"{Decimal(f'{amount:.{digits}g}'):f}", unit)
