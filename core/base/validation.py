"""Reading typed state from what people write. msgspec validates; this forgives spelling and words the errors."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as shapes

from core.base.record import Record
from core.base.refusal import Refusal, at, unknown
from core.base.words import keyword, listed

T = TypeVar("T")


def checked(value: object, kind: type[T]) -> T:
    """Read `value` as a `kind`, or refuse and name the key at fault."""
    return exactly(_tidy(value, _shape(cast(Any, kind))), kind)


def exactly(value: object, kind: type[T]) -> T:
    """The same for what the app wrote, where there is no spelling to forgive."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise _plainly(str(error), value) from None


def plain(value: object) -> Any:
    """State as lists, dictionaries and scalars."""
    return msgspec.json.decode(msgspec.json.encode(value))


def canonical(value: object) -> Any:
    """Like `plain`, but equal values always come out alike. msgspec omits a default by identity, not equality."""
    if isinstance(value, tuple):
        return [canonical(item) for item in value]
    if isinstance(value, dict):
        return {key: canonical(item) for key, item in sorted(value.items())}
    if not isinstance(value, Record):
        return value
    config = value.__struct_config__
    keys = {config.tag_field: config.tag} if config.tag_field else {}
    for name, key, default in _defaults(type(value)):
        if (item := getattr(value, name)) != default:
            keys[key] = canonical(item)
    return keys


@cache
def _defaults(kind: type[Record]) -> list[tuple[str, str, object]]:
    return [
        (one.name, one.encode_name, one.default if one.default_factory is msgspec.NODEFAULT else one.default_factory())
        for one in msgspec.structs.fields(kind)
    ]


@cache
def _shape(kind: Any) -> shapes.Type:
    return shapes.type_info(kind)


def _tidy(value: Any, shape: shapes.Type) -> Any:
    if isinstance(shape, shapes.AnyType):
        return value  # with no type to go by, "1984" must stay text
    options = shape.types if isinstance(shape, shapes.UnionType) else (shape,)
    records = [option for option in options if isinstance(option, shapes.StructType)]
    if isinstance(value, str):
        value = value.strip()
        if records and any(field.name == "name" and field.required for field in records[0].fields):
            value = {"name": value}
    if isinstance(value, dict) and records:
        return _tidy_record(value, records)
    for option in options:
        if isinstance(option, shapes.VarTupleType) and isinstance(value, list):
            return list(_tidy_items(value, option.item_type))
        if isinstance(option, shapes.DictType) and isinstance(value, dict):
            return {key: _tidy_at(key, item, option.value_type) for key, item in value.items()}
    return _tidy_scalar(value, options)


def _tidy_at(place: str, value: Any, shape: shapes.Type) -> Any:
    with at(place):
        return _tidy(value, shape)


def _tidy_items(items: list[Any], shape: shapes.Type) -> Iterator[Any]:
    for number, item in enumerate(items, 1):
        yield _tidy_at(f"entry {number}", item, shape)


def _tidy_scalar(value: Any, options: tuple[shapes.Type, ...]) -> Any:
    kinds = {type(option) for option in options}
    choices = [choice for option in options if isinstance(option, shapes.LiteralType) for choice in option.values]
    if isinstance(value, float) and value.is_integer() and shapes.FloatType not in kinds:
        value = int(value)
    if isinstance(value, str) and shapes.StrType not in kinds:
        # A die's size may be written as the die.
        pattern = r"(?:1?d)?([0-9]{1,18})" if choices else r"([+-]?[0-9]{1,18})"
        if number := re.fullmatch(pattern, re.sub("[−–]", "-", value), re.IGNORECASE):
            value = int(number[1])
        elif shapes.BoolType in kinds:
            value = {"true": True, "yes": True, "false": False, "no": False}.get(value.lower(), value)
        elif keyword(value) in choices:
            value = keyword(value)
    elif type(value) is int and shapes.StrType in kinds and shapes.IntType not in kinds:
        value = str(value)
    if choices and value is not None and value not in choices and shapes.IntType not in kinds:
        raise unknown("choice", value, map(str, choices))
    return value


def _tidy_record(value: dict[str, Any], records: list[shapes.StructType]) -> dict[str, Any]:
    keys = spelled(value)
    record, tidy = records[0], {}
    if tag_field := record.tag_field:
        tags = {str(option.tag): option for option in records}
        assumed = next((tag for tag, option in tags.items() if cast(type[Record], option.cls).ASSUMED), None)
        tag = keys.pop(tag_field, assumed if len(tags) > 1 else record.tag)
        if tag is None:
            raise Refusal(f"“{tag_field}” is missing.")
        if keyword(str(tag)) not in tags:
            raise unknown(tag_field, tag, tags)
        record = tags[keyword(str(tag))]
        tidy[tag_field] = record.tag
    fields = {field.encode_name: field.type for field in record.fields}
    keys = cast(type[Record], record.cls).as_typed(keys)
    for key in keys:
        if key not in fields:
            owners = [str(other.tag) for other in records if any(f.encode_name == key for f in other.fields)]
            if owners:
                raise Refusal(f"“{key}” does not go with {tag_field} {record.tag}, only with {listed(owners, 'or')}.")
            raise unknown("key", key, fields)
    for key, item in keys.items():
        tidy[key] = item if cast(type[Record], record.cls).VERBATIM else _tidy_at(key, item, fields[key])
    return tidy


def spelled(value: dict[str, Any]) -> dict[str, Any]:
    """The same keys in the spelling that files use."""
    keys: dict[str, Any] = {}
    for key, item in value.items():
        if keyword(key) in keys:
            raise Refusal(f"“{keyword(key)}” is given twice.")
        keys[keyword(key)] = item
    return keys


_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table of keys",
    "datetime": "a date and time",
}


def _plainly(error: str, value: Any) -> Refusal:
    message, _, path = error.partition(" - at `$")
    places = []
    for key, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        try:
            value = value[key or int(index)]
        except (LookupError, TypeError, ValueError):
            value = None  # msgspec does not say which key of a dictionary it meant
        if index != "...":
            places.append(key or f"entry {int(index) + 1}")
    shown = "" if value is None or isinstance(value, dict | list) else f", not “{str(value)[:40]}”"
    if missing := re.match(r"Object missing required field `(.*)`", message):
        message = f"“{missing[1]}” is missing."
    elif length := re.match(r"Expected `(\w+)` of length (<=|>=) (\d+)", message):
        unit = "characters" if length[1] == "str" else "entries"
        message = f"should have at {'most' if length[2] == '<=' else 'least'} {length[3]} {unit}."
        message = "cannot be empty." if length.group(2, 3) == (">=", "1") else message
    elif bound := re.match(r"Expected `\w+` (<=|>=) (\S+)", message):
        message = f"should be {bound[2]} or {'less' if bound[1] == '<=' else 'more'}{shown}."
    elif kind := re.match(r"Expected `(.*?)`, got", message):
        message = f"should be {listed([_KINDS[k] for k in kind[1].split(' | ') if k in _KINDS], 'or')}{shown}."
    return Refusal(message, places=places)
