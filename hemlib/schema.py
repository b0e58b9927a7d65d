"""Check settings against a JSON schema, and say in plain words what is wrong."""

from collections.abc import Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from hemlib.errors import InputError, suggest

# JSON schema takes 5.0 for an integer, which `range` does not.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
_Validator = validators.extend(Draft202012Validator, type_checker=_TYPES)


def check(value: Any, schema: Mapping[str, Any], source: str, keys: tuple[str, ...] = ()) -> None:
    """`keys` lead to `value` inside `source`."""
    errors = list(_Validator(schema).iter_errors(value))
    # A misspelt key also makes the right one missing, and is the better thing to report.
    error = next((error for error in errors if error.validator == "additionalProperties"), best_match(errors))
    if error:
        place = ".".join(map(str, [*keys, *error.absolute_path]))
        raise InputError(f"{source}: {f'{place}: ' if place else ''}{_explain(error)}")


def _explain(error: ValidationError) -> str:
    if error.validator == "additionalProperties":
        valid = error.schema.get("properties", {})
        unknown = next(key for key in error.instance if key not in valid)
        return f"unknown key {unknown!r}. {suggest(unknown, valid)}"
    if error.validator == "enum":
        return f"{error.instance!r} is not valid. {suggest(error.instance, map(str, error.validator_value))}"
    return f"{error.message}. {error.schema.get('description', '')}".strip()
