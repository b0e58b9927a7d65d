"""The one exception for a user's mistake."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the place, the offending value and the remedy."""


def suggest(name: object, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to `name`, or else all of them."""
    by_lower_case = {choice.lower(): choice for choice in valid}
    nearest = get_close_matches(str(name).lower(), by_lower_case, n=1)
    if nearest:
        return f"Did you mean {by_lower_case[nearest[0]]!r}?"
    return f"Choose from: {', '.join(by_lower_case.values())}." if by_lower_case else "None is defined."


def choose(name: object, valid: Iterable[str], kind: str) -> str:
    """The valid spelling of `name`, which may be in any letter case."""
    by_lower_case = {choice.lower(): choice for choice in valid}
    try:
        return by_lower_case[str(name).strip().lower()]
    except KeyError:
        raise InputError(f"Unknown {kind} {name!r}. {suggest(name, by_lower_case.values())}") from None
