"""An editor's side of the Debug Adapter Protocol, with the adapter in this process."""

import json
from itertools import count

from shardfall.replay.dap.adapter import Adapter
from shardfall.replay.dap.connection import Connection
from shardfall.replay.dap.wire import Request


class Refusal(Exception):
    pass


class Editor:
    def __init__(self, **abilities):
        self.messages, self._numbers = [], count(1)
        self.connection = Connection(lambda: b"", self._receive)
        self.adapter = Adapter(self.connection)
        self.ask("initialize", adapterID="shardfall", **abilities)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.adapter.close()
        assert "internal error" not in json.dumps(self.messages)

    def _receive(self, data):
        self.messages.append(json.loads(data.partition(b"\r\n\r\n")[2]))

    def ask(self, command, **arguments):
        seq = next(self._numbers)
        self.adapter.handle(Request(seq, command, arguments))
        (response,) = (each for each in self.messages if each.get("request_seq") == seq)
        if not response["success"]:
            raise Refusal(response["message"])
        return response.get("body")

    def events(self, *names):
        return [each for each in self.messages if each.get("event") in names]

    @property
    def output(self):
        return "".join(event["body"]["output"] for event in self.events("output"))

    def break_at(self, path, *wanted):
        wanted = [{"line": each} if isinstance(each, int) else each for each in wanted]
        body = self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=wanted)
        return body["breakpoints"]

    def launch(self, file, **arguments):
        self.ask("launch", file=str(file), **arguments)
        return self.move("configurationDone")

    def move(self, command, **arguments):
        """The reason for the stop, and its line; or `terminated`."""
        before = len(self.events("stopped", "terminated"))
        self.ask(command, threadId=1, **arguments)
        (event,) = self.events("stopped", "terminated")[before:]
        if event["event"] == "terminated":
            return "terminated"
        return event["body"]["reason"], self.frames[0]["line"]

    def lines(self, *commands):
        """Where each of these moves leads."""
        return [self.move(command)[1] for command in commands]

    @property
    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    @property
    def command(self):
        """The number of the one that it stands in."""
        return int(self.frames[-1]["name"].split()[1].rstrip(":"))

    def value(self, expression, frame=0):
        frame = self.frames[frame]["id"]
        return self.ask("evaluate", expression=expression, frameId=frame)["result"]

    def variables(self, scope, *names, frame=0):
        """By name, the text of each in a scope, or in what these names lead to."""
        found = self.ask("scopes", frameId=self.frames[frame]["id"])["scopes"]
        for name in (scope, *names):
            (reference,) = (each["variablesReference"] for each in found if each["name"] == name)
            found = self.ask("variables", variablesReference=reference)["variables"]
        return {each["name"]: each["value"] for each in found}
