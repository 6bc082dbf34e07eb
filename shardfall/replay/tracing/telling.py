"""What `why` and `trace` print."""

from collections.abc import Iterator
from typing import Any

from ecs.words import counted
from shardfall.replay.tracing.tracer import Node, brief
from shardfall.replay.tracing.tree import Trace
from shardfall.replay.tracing.why import Answer, Write
from shardfall.support.text import one_line


def answer_lines(answer: Answer) -> Iterator[str]:
    since = f"command {answer.command} ({' '.join(answer.words)})"
    yield f"{answer.path} is {brief(answer.value)} since {since}"
    for write in answer.writes:
        if answer.left_out and write is answer.writes[-1]:
            yield f"  ({counted(answer.left_out, 'more write')})"
        yield from _write_lines(write, answer.sources.get(write.at or ""))
    if not answer.writes:
        yield "  Nothing has written to it since the file began."
    yield from _doubt_lines(answer.doubt)


def _write_lines(write: Write, source: str | None) -> Iterator[str]:
    by = f"at {write.at}" if write.at else "by the engine"
    yield f"  {brief(write.old)} -> {brief(write.new)} {by}"
    if source:
        yield f"      | {source[:200]}"
    yield from (f"      in {link}" for link in reversed(write.chain))


def answer_json(answer: Answer) -> dict[str, Any]:
    return vars(answer) | {"writes": list(map(vars, answer.writes)), "doubt": answer.doubt or None}


def trace_lines(trace: Trace) -> Iterator[str]:
    failed = "  (failed, and was rolled back)" if trace.error else ""
    yield f"#{trace.command} {' '.join(trace.words)}{failed}"
    yield from _node_lines(trace.nodes, "  ")
    if trace.left_out:
        yield f"  ({counted(trace.left_out, 'more line')} left out)"
    if trace.error:
        yield from f"error: {trace.error}".split("\n")
    yield from _doubt_lines(trace.doubt)


def _node_lines(nodes: list[Node], indent: str) -> Iterator[str]:
    for node in nodes:
        yield indent + one_line(_words(node)) + (f"  [{node.at}]" if node.at else "")
        yield from _node_lines(node.children, f"{indent}  ")


def _words(node: Node) -> str:
    if node.kind == "write" or (node.kind == "set" and node.old is not None):
        return f"{node.text}: {brief(node.old)} -> {brief(node.new)}"
    if node.kind == "set":
        return f"{node.text} = {brief(node.new)}"
    return {"print": "print: ", "log": "log: "}.get(node.kind, "") + node.text + node.detail


def trace_json(trace: Trace) -> dict[str, Any]:
    error = trace.error and {key: vars(trace.error)[key] for key in ("message", "at", "traceback")}
    return {
        "command": trace.command,
        "words": trace.words,
        "trace": list(map(_node_json, trace.nodes)),
        "error": error,
        "left_out": trace.left_out,
        "doubt": trace.doubt or None,
    }


def _node_json(node: Node) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": node.kind, "text": node.text + node.detail, "at": node.at}
    if node.kind in ("write", "set"):
        data |= {"text": _words(node), "path": node.text, "old": node.old, "new": node.new}
    return data | {"children": list(map(_node_json, node.children))}


def _doubt_lines(doubt: str) -> Iterator[str]:
    if doubt:
        yield f"This command has not played out as recorded, so try replay verify: {doubt}"
