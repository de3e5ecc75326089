"""Small immutable typed values: the base of events, refusals and remarks."""

from typing import Any, ClassVar, NoReturn, dataclass_transform

_set = object.__setattr__


@dataclass_transform(frozen_default=True)
class Fact:
    """Declare fields as in a frozen dataclass.

    A game defines about a hundred of these, and `dataclass` would add a millisecond to start-up for
    each. NamedTuples will not do either: two classes with equal fields would compare equal.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        own = [name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind)]
        fields = (*getattr(cls, "__match_args__", ()), *own)
        type.__setattr__(cls, "__match_args__", fields)
        cls._defaults = {name: getattr(cls, name) for name in fields if hasattr(cls, name)}

    def __init__(self, *args: Any, **named: Any) -> None:
        fields = self.__match_args__
        if named or len(args) != len(fields):
            values = self._defaults | dict(zip(fields, args, strict=False)) | named
            if len(args) > len(fields) or values.keys() != set(fields):
                raise TypeError(f"{type(self).__name__} takes the fields {', '.join(fields)}")
            args = tuple(map(values.get, fields))
        # CPython reads fields faster from a dict that is handed over whole than from one that it began.
        _set(self, "__dict__", dict(zip(fields, args)))  # noqa: B905 - the keyword would add a third

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Event(Fact):
    """Something that a move made happen. Logs, animation, sound and statistics read these."""
