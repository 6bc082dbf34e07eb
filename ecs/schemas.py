"""Types of component that are made at run time, from what content declares."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

import msgspec

from ecs.components import Catalogue, Component
from ecs.snapshot import State

WORLD = "@world"  # the entity that has the components of the game as a whole

Whole = Annotated[int, msgspec.Meta(ge=-(1 << 63), le=(1 << 63) - 1)]
Value = bool | Whole | str


class Schema(msgspec.Struct, omit_defaults=True):
    """A run file has these, so that its states can be read without running a script."""

    fields: dict[str, Value] = {}  # with their defaults, which give their types
    tables: list[str] = []  # those of them whose text is that of a saved table
    world: bool = False

    def __post_init__(self) -> None:
        if not all(type(self.fields.get(name)) is str for name in self.tables):
            raise ValueError("a table is not among the fields")
        if "component" in self.fields:
            raise ValueError("a field is called 'component'")


class Declared(Component, omit_defaults=False, gc=False):
    """Every field is written out, since msgspec would not know a default such as 1000 again."""

    watched = True
    schema: ClassVar[Schema]
    # By field. A field's own name may be a keyword, or that of a method.
    attributes: ClassVar[Mapping[str, str]]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """The other fields are at their default."""
        return cls(*[values.get(name, default) for name, default in cls.schema.fields.items()])

    def values(self) -> dict[str, Any]:
        return dict(zip(self.attributes, msgspec.structs.astuple(self), strict=True))

    def script_texts(self) -> Iterable[str]:
        return (getattr(self, self.attributes[name]) for name in self.tables)


def types_of(schemas: Mapping[str, Schema]) -> list[type[Declared]]:
    """By name, so that no hash depends on the order of their declarations."""
    return [_type_of(name, msgspec.msgpack.encode(schemas[name])) for name in sorted(schemas)]


@lru_cache(maxsize=4096)  # content that is loaded again mostly has the same ones
def _type_of(name: str, packed: bytes) -> type[Declared]:
    schema = msgspec.msgpack.decode(packed, type=Schema)
    schema.fields = dict(sorted(schema.fields.items()))
    attributes = {field: f"field_{number}" for number, field in enumerate(schema.fields)}
    fields = [
        (attributes[field], Whole if type(default) is int else type(default))
        for field, default in schema.fields.items()
    ]
    made: Any = msgspec.defstruct(
        name,
        fields,
        bases=(Declared,),
        tag=name,
        rename={attribute: field for field, attribute in attributes.items()},
        forbid_unknown_fields=True,
    )
    made.schema, made.attributes, made.tables = schema, attributes, schema.tables
    made.sole = WORLD if schema.world else ""
    kind: type[Declared] = made
    return kind


def declared_types(types: Iterable[type[Component]]) -> list[type[Declared]]:
    return [kind for kind in types if issubclass(kind, Declared)]


def schemas_in(catalogue: Catalogue) -> dict[str, Schema]:
    return {kind.__name__: kind.schema for kind in declared_types(catalogue.watched)}


def lost_fields(old: type[Declared], new: type[Declared]) -> list[str]:
    """A field keeps its values only while it has the same type."""
    return [
        name
        for name, default in old.schema.fields.items()
        if type(default) is not type(new.schema.fields.get(name))
        or (name in old.tables) != (name in new.tables)
    ]


def converted(component: Declared, kind: type[Declared]) -> Declared:
    """For a new schema."""
    lost = lost_fields(type(component), kind)
    return kind.of({name: value for name, value in component.values().items() if name not in lost})


def with_additions(state: State, catalogue: Catalogue) -> State:
    """A state for content that has since gained fields, or components of the game as a whole."""
    schemas = schemas_in(catalogue)
    wanted = {name: schema.fields for name, schema in schemas.items() if schema.world}
    if wanted:
        state = state | {WORLD: wanted | state.get(WORLD, {})}
    return {
        entity: {
            name: schemas[name].fields | fields if name in schemas else fields
            for name, fields in components.items()
        }
        for entity, components in state.items()
    }
