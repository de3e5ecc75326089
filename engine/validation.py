"""Checks outside data against a pydantic model, and words the first fault for people.

Importing this loads pydantic, so modules on the start-up path import it only when they need it.
"""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from engine.core.errors import BadSetup, GameError
from engine.core.phrases import N_


class Strict(BaseModel):
    """A model that takes no unknown key and converts nothing: 1 is not true, and "1" is not 1."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


Model = TypeVar("Model", bound=BaseModel)

_NOT_OBJECT = N_("{place} must be an object with keys, not {found:quoted}.")
_NOT_LIST = N_("{place} must be a list, not {found:quoted}.")
_FAULTS = {
    "missing": N_("{place} is missing."),
    "extra_forbidden": N_("{place} is not a known key."),
    "int_type": N_("{place} must be a whole number, not {found:quoted}."),
    "float_type": N_("{place} must be a number, not {found:quoted}."),
    "bool_type": N_("{place} must be true or false, not {found:quoted}."),
    "string_type": N_("{place} must be text, not {found:quoted}."),
    "list_type": _NOT_LIST,
    "tuple_type": _NOT_LIST,
    "dict_type": _NOT_OBJECT,
    "model_type": _NOT_OBJECT,
    "literal_error": N_("{place} must be one of {expected}, not {found:quoted}."),
    "greater_than_equal": N_("{place} must be at least {ge}, not {found:quoted}."),
    "greater_than": N_("{place} must be more than {gt}, not {found:quoted}."),
    "less_than_equal": N_("{place} must be at most {le}, not {found:quoted}."),
    "too_long": N_("{place} may hold at most {max_length} items."),
    "too_short": N_("{place} must hold at least {min_length} items."),
    "string_too_long": N_("{place} may be at most {max_length} characters long."),
    "string_too_short": N_("{place} must not be empty."),
}


def _worded(fault: ErrorDetails, error: type[GameError], whole: str) -> GameError:
    place = ".".join(str(part)[:40] for part in fault["loc"]) or whole
    context = fault.get("ctx", {})
    if isinstance(cause := context.get("error"), GameError):
        return error("{place}: {cause}", place=place, cause=cause)
    if "expected" in context:
        context = {"expected": str(context["expected"]).replace(" or ", ", ")}
    template = _FAULTS.get(fault["type"], N_("{place} cannot be {found:quoted}."))
    limits = {key: value for key, value in context.items() if isinstance(value, int | float | str)}
    found = fault["input"]
    wants_number = fault["type"] == "int_type" or limits.get("expected") == found
    if wants_number and isinstance(found, str) and found.isdecimal():
        template = N_("{place} must be a whole number, not the text {found:quoted}.")
    as_written = json.dumps(found) if found is None or isinstance(found, bool) else found
    return error(template, place=place, found=as_written, **limits)


def validated(model: type[Model], data: Any, error: type[GameError], whole: str = "JSON") -> Model:
    """The data as the model, or `error` naming the first key at fault (`whole` if it is all of it)."""
    try:
        return model.model_validate(data)
    except ValidationError as faults:
        raise _worded(faults.errors(include_url=False)[0], error, whole) from None


def validated_options(model: type[Model], options: Any) -> Model:
    for key in options if isinstance(options, dict) else ():
        if key not in model.model_fields:
            raise BadSetup(
                N_("There is no option called {key:quoted}. The options are: {known:list}."),
                key=key,
                known=list(model.model_fields),
            )
    return validated(model, options, BadSetup, "options")
