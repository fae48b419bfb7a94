"""Filling in frozen dataclasses."""

from typing import TypeVar

T = TypeVar("T")


def set_fields(instance: object, **fields: object) -> None:
    """For `__post_init__`, to keep its arguments in their plain form."""
    for name, value in fields.items():
        object.__setattr__(instance, name, value)


def unchecked(kind: type[T], **fields: object) -> T:
    """An instance from all of its fields. What the rules make of a checked state needs no checking again."""
    instance = object.__new__(kind)
    set_fields(instance, **fields)
    return instance
