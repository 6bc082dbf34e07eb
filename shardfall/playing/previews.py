"""What a command would do."""

import msgspec

from ecs.commands import Command, Deed, Refused
from ecs.dice import Steer
from ecs.log import Entry
from ecs.trials import savepoint_of, trial
from shardfall.errors import ScriptError
from shardfall.playing.live import Live
from shardfall.playing.telling import Preview, Teller


def preview(live: Live, command: Command, rough: bool) -> Preview:
    try:
        deed = live.accept(command)
        declared = live.prompt.commands.get(command[0]) if live.prompt else None
        if not (declared and declared.previewed):
            return Preview(hidden=True)
        log = _try_out(live, deed)

        def retry(steer: Steer) -> list[Entry]:
            return _try_out(live, live.accept(command), steer)

        return Preview(live.rules.part(Teller).effects(log, None if rough else retry))
    except Refused as refused:
        return Preview(refusal=str(refused))
    except ScriptError as error:
        return Preview(error=error)


def _try_out(live: Live, deed: Deed, steer: Steer | None = None) -> list[Entry]:
    live.savepoint = live.savepoint or savepoint_of(live.engine)
    log: list[Entry] = msgspec.to_builtins(trial(live.engine, deed, live.savepoint, steer))
    return log
