"""Money is whole cents inside, and dollars wherever people read or type it."""

DOLLAR = 100


def dollars(cents: int) -> int | float:
    """For JSON: 25 and 37.5."""
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def money(cents: int, *, signed: bool = False) -> str:
    """For people: $2,000, $37.50, and with a sign +$25."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}" + (f".{part:02}" if part else "")
