"""The arguments of the requests that the adapter takes. Further keys are passed over."""

from typing import Annotated

from msgspec import Meta, Struct, field

Text = Annotated[str, Meta(max_length=10_000, pattern="^[^\\x00]*$")]


class Arguments(Struct, rename="camel"):
    pass


class Initialize(Arguments):
    client: str | None = field(default=None, name="clientID")
    lines_start_at1: bool | None = True
    columns_start_at1: bool | None = True


class Launch(Arguments):
    file: Text
    at: int | Text | None = None  # an editor's prompt gives text, which may be empty
    stop_on_entry: bool | None = False
    stop_at_end: bool | None = False
    mods: list[Text] | Text | None = None
    cwd: Text | None = None


class Source(Arguments):
    path: Text | None = None
    source_reference: int | None = None


class SourceBreakpoint(Arguments):
    line: int
    condition: Text | None = None
    log_message: Text | None = None
    hit_condition: Text | None = None


class SetBreakpoints(Arguments):
    source: Source
    breakpoints: list[SourceBreakpoint] | None = None
    lines: list[int] | None = None


class SetExceptionBreakpoints(Arguments):
    filters: list[str]


class StackTrace(Arguments):
    start_frame: Annotated[int, Meta(ge=0)] | None = 0
    levels: Annotated[int, Meta(ge=0)] | None = 0


class Scopes(Arguments):
    frame_id: int


class Variables(Arguments):
    variables_reference: int


class Evaluate(Arguments):
    expression: Text
    frame_id: int | None = None


class GetSource(Arguments):
    source_reference: int | None = None
    source: Source | None = None
