"""Reads the vendors' model tables and the user's own, and finds the row for a name.

A table is a TOML file in a package of the `blockproof.models` entry-point group. A row takes what
it leaves out from the row that it is `like`, or else from the file's `[defaults]`.
"""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from blockproof.reference.entry_points import entry_points
from blockproof.reference.errors import SetupError, choices
from blockproof.reference.features import FEATURES
from blockproof.reference.models import ANY_MODEL, Model, Sampling, Style

OWN_FILE = "blockproof-models.toml"
OWN_FILE_VARIABLE = "BLOCKPROOF_MODELS"

_NOT_INHERITED = {"aliases": (), "ids": (), "retires": None}
_FIELDS = ["like", *(f for f in Model.__struct_fields__ if f not in ("name", "guessed"))]
_WORDS = {"thinking": get_args(Style), "sampling": get_args(Sampling)}
# What hosts put around a name: a path, a region and vendor; a date, a revision or a tag.
_BEFORE = re.compile(r"^.*/|^ft:")
_DOTTED = re.compile(r"^[a-z-]+\.(?=[a-z])")
_AFTER = re.compile(r"(:.*|@.*|-v\d+|-\d{8}|-\d{4}-\d\d-\d\d|-latest)$")


class _File(Struct, forbid_unknown_fields=True):
    defaults: dict[str, Any] = {}
    traits: dict[str, str] = {}
    models: dict[str, dict[str, Any]] = {}


class Table:
    def __init__(self) -> None:
        self.rows: dict[str, Model] = {}
        self.traits: dict[str, str] = {}
        """What each vendor's own trait means."""
        self.by_key: dict[str, Model] = {}

    def add(self, text: str, where: str, vendor: str = "") -> None:
        """A row with a name that is there already corrects that row."""
        try:
            file = msgspec.convert(tomllib.loads(text), _File)
        except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise SetupError(f"{where}: {error}. Each row belongs under [models].") from None
        self.traits |= file.traits
        for name, row in file.models.items():
            try:
                model = self._row(name, row, {"vendor": vendor} | file.defaults)
            except (SetupError, msgspec.ValidationError) as error:
                raise SetupError(f"{where}, model {name!r}: {error}") from None
            if corrected := self.rows.get(model.name):
                self.by_key |= {key: model for key, row in self.by_key.items() if row is corrected}
            self.rows[model.name] = model
            names = (model.name, *model.aliases, *(id for _, id in model.ids if id))
            self.by_key |= dict.fromkeys(map(_key, names), model)

    def _row(self, name: str, row: dict[str, Any], defaults: dict[str, Any]) -> Model:
        _check_words(name, row)
        if like := row.pop("like", None):
            _require(like, self.rows, "model")
            base = asdict(self.rows[like]) | _NOT_INHERITED | {"name": name}
        elif known := self.by_key.get(_key(name)):
            base = asdict(known)
        else:
            base = defaults | {"name": name}
        if isinstance(row.get("ids"), dict):
            row["ids"] = list(row["ids"].items())
        model = msgspec.convert(base | row, Model)
        if model.budget and model.budget[0] > model.budget[1]:
            raise SetupError("in `budget`, the least comes before the largest.")
        for trait in model.traits:
            if trait.removeprefix("no-") not in FEATURES:
                _require(trait, self.traits, "trait")
        return model


def _check_words(name: str, row: dict[str, Any]) -> None:
    for field, value in row.items():
        if field not in _FIELDS and type(value) is dict and field[:1].isdigit():
            raise SetupError(f'a name with a dot needs quotes, as in [models."{name}.{field}"].')
        _require(field, _FIELDS, "field")
        if field in _WORDS:
            for word in value if type(value) is list else [value]:
                _require(word, _WORDS[field], f"value of {field}")


def _require(name: object, known: Collection[str], what: str) -> None:
    if not isinstance(name, str) or name not in known:
        raise SetupError(f"there is no {what} {name!r}. {choices(name, known)}")


@cache
def table() -> Table:
    """Raises `SetupError` for a mistake in the user's file."""
    found = Table()
    for entry in entry_points("blockproof.models").values():
        for file in sorted(files(entry.module).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                found.add(file.read_text("utf-8"), file.name, file.name.removesuffix(".toml"))
    named = os.environ.get(OWN_FILE_VARIABLE)
    if named or os.path.exists(OWN_FILE):
        try:
            text = Path(named or OWN_FILE).read_text("utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise SetupError(f"Cannot read the model file {named or OWN_FILE}: {error}") from None
        found.add(text, named or OWN_FILE)
    return found


@lru_cache(512)
def find_model(name: str) -> Model:
    """A name that the table lacks gets the nearest earlier row of its line, marked `guessed`."""
    known, forms = table().by_key, list(_forms(name[:256].lower()))
    if row := next((known[form] for form in forms if form in known), None):
        return row
    return replace(_nearest(forms[-1]), guessed=True)


def _forms(name: str) -> Iterator[str]:
    """The name, and then the name with less and less around it."""
    for pattern in (_BEFORE, _DOTTED, _DOTTED, _AFTER, _AFTER, _AFTER):
        yield _key(name)
        name = pattern.sub("", name)
    yield _key(name)


def _key(name: str) -> str:
    return name.lower().replace(".", "-")


def _line(key: str) -> tuple[list[str], list[int]]:
    """As in `claude-opus-4-7`: the words, and the version."""
    return re.findall("[a-z]+", key), [int(n) for n in re.findall(r"\d{1,9}", key)]


def _nearest(key: str) -> Model:
    words, version = _line(key)
    earlier = [
        (len({*words} & {*own}) > 1, number, -len({*words} ^ {*own}), row.name)
        for row in table().rows.values()
        for own, number in [_line(_key(row.name))]
        if version and number and own[:1] == words[:1] and number <= version
    ]
    return table().rows[max(earlier)[-1]] if earlier else ANY_MODEL
