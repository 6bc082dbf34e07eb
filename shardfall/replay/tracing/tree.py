"""One command as a tree: systems, hooks, verbs, rolls, writes and prints, each with its line."""

from dataclasses import dataclass

from ecs.components import Cursor, Dice, Paused
from shardfall.errors import ScriptError
from shardfall.replay.paths import spelled
from shardfall.replay.tracing.reruns import Attempt, Reruns
from shardfall.replay.tracing.tracer import Node

MOST_NODES = 100_000


@dataclass
class Trace:
    command: int
    words: tuple[str, ...]
    nodes: list[Node]
    error: ScriptError | None = None
    left_out: int = 0  # nodes, from its end
    doubt: str = ""


def trace(reruns: Reruns, attempt: Attempt, everything: bool = False) -> Trace:
    """With `everything`, it also has reads, idle systems and queries, and the engine's
    bookkeeping."""
    tracer = reruns.tracer
    found = Trace(attempt.n, attempt.words(reruns.run), [])
    kept = 0

    def hear(node: Node) -> None:
        nonlocal kept
        if not (everything or node.children) and (node.minor or _is_bookkeeping(node)):
            return
        if kept >= MOST_NODES and not node.children:
            found.left_out += 1
            return
        if node.kind == "hook" and not (everything or node.children):
            node.detail = ""
        if node.address:
            node.text = spelled(node.address, list(tracer.live.rules.components.named))
        (tracer.stack[-1].children if tracer.stack else found.nodes).append(node)
        kept += 1

    tracer.listener, tracer.on_shadow = hear, lambda: None
    found.error, found.doubt = reruns.play(attempt, True)
    return found


def _is_bookkeeping(node: Node) -> bool:
    match node.address:
        case (Dice.sole | Cursor.sole, *_) | (Paused.sole, _, "tape", *_):
            return True
    return False
