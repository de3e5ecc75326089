"""What a setting is, and the kinds of value that one may take.

Values are validated by pydantic's core. Its models take six times as long to import, at every start.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar
from unicodedata import normalize

from pydantic_core import CoreSchema, SchemaValidator, ValidationError, core_schema
from rich.cells import cell_len

from engine.core.errors import GameError
from engine.core.phrases import N_
from tui.prefs.settings.bindings import read_bindings
from tui.prefs.settings.tomlfile import written
from tui.prefs.viewer import viewer

T = TypeVar("T")

SYMBOL_CELLS = 3
_NOT_AMONG = N_("{key} must be one of {allowed:list}, not {found:quoted}.")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """One key of the file."""

    name: str
    default: T
    schema: CoreSchema
    refusal: str
    """The message for a wrong value. It may name the `key`, what was `found` and what is `allowed`."""
    allowed: object = None
    comment: str = ""
    """What stands beside it in a new file."""

    def __get__(self, settings: object = None, owner: object = None) -> T:
        value: T = viewer().values.get(self.name, self.default)
        return value

    def read(self, value: object) -> T:
        """The value as the program uses it, or a `GameError` that says what is allowed."""
        try:
            checked: T = SchemaValidator(self.schema).validate_python(value)
        except ValidationError as error:
            if isinstance(cause := error.errors()[0].get("ctx", {}).get("error"), GameError):
                raise cause from None
            raise GameError(self.refusal, key=self.name, allowed=self.allowed, found=written(value)) from None
        return checked


def _as_word(schema: CoreSchema, unit: str = "") -> CoreSchema:
    """Quotes, letter case and full-width forms make no difference."""
    return core_schema.no_info_before_validator_function(
        lambda value: normalize("NFKC", written(value)).strip().lower().removesuffix(unit), schema
    )


def one_of(name: str, default: str, allowed: tuple[str, ...]) -> Setting[str]:
    schema = _as_word(core_schema.literal_schema([*allowed]))
    return Setting(name, default, schema, _NOT_AMONG, allowed, ", ".join(allowed))


def switch(name: str, default: bool) -> Setting[bool]:
    return Setting(name, default, _as_word(core_schema.bool_schema()), _NOT_AMONG, ("true", "false"))


def percent(name: str, default: int) -> Setting[int]:
    refusal = N_("{key} must be a whole number from 0 to 100, not {found:quoted}.")
    return Setting(
        name, default, _as_word(core_schema.int_schema(ge=0, le=100), "%"), refusal, comment="0-100"
    )


def _fitting_symbol(value: str) -> str:
    text = normalize("NFKC", value).strip()
    fits = 0 < cell_len(text) <= SYMBOL_CELLS and len(text) <= SYMBOL_CELLS
    if not (fits and text.isprintable()) or any(char.isdigit() for char in text):
        raise ValueError(text)
    return text


def symbol(name: str, default: str) -> Setting[str]:
    schema = core_schema.no_info_after_validator_function(_fitting_symbol, core_schema.str_schema())
    refusal = N_("{key} must be a symbol, 1 to {allowed} cells wide with no digit, not {found:quoted}.")
    return Setting(name, default, schema, refusal, SYMBOL_CELLS)


def file_name(name: str, default: str) -> Setting[str]:
    """The name of a TOML file, without its ending."""
    text = core_schema.str_schema(min_length=1, strip_whitespace=True, to_lower=True)
    schema = core_schema.no_info_after_validator_function(lambda found: found.removesuffix(".toml"), text)
    return Setting(name, default, schema, N_("{key} must be a name in quotes, not {found:quoted}."))


def bindings(name: str) -> Setting[dict[str, str]]:
    schema = core_schema.no_info_after_validator_function(read_bindings, core_schema.dict_schema())
    return Setting(name, {}, schema, N_("{key} must be a table, such as [{key}]."))
