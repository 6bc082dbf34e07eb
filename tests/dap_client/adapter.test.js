// `replay dap` under the client that VS Code's own adapters are tested with. Run it by `make test-dap`.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, beforeEach, test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const PYTHON = process.env.PYTHON ?? "python3";
const TESTS = path.dirname(__dirname);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shardfall-dap-"));
const env = { ...process.env, PYTHONPATH: TESTS, SHARDFALL_HOME: path.join(folder, "home") };
const file = path.join(folder, "bank.shard");
const script = path.join(folder, "bank", "scripts", "main.lua");
const threadId = 1;

// The mod is that of tests/kit/bank.py, whose lines are marked by comments.
const RECORD = `
import sys, pathlib, kit.bank
kit.bank.record_bank(pathlib.Path(sys.argv[1]), "pay 3", "mint", "pay 1", "crash")
pathlib.Path(sys.argv[2]).write_text("from shardfall.commands import main; main(['replay', 'dap'])")`;
const launcher = path.join(folder, "adapter.py");
execFileSync(PYTHON, ["-c", RECORD, file, launcher], { env });
const source = fs.readFileSync(script, "utf8");
const line = (mark) => source.split("\n").findIndex((text) => text.endsWith(`-- @${mark}`)) + 1;

let client;
beforeEach(async () => {
  client = new DebugClient(PYTHON, launcher, "shardfall", { env });
  client.defaultTimeout = 20000;
  await client.start();
});
afterEach(() => client.stop());
after(() => fs.rmSync(folder, { recursive: true }));

function stopAt(mark, more = {}) {
  const configured = client.waitForEvent("initialized").then(async () => {
    await client.setBreakpointsRequest({
      source: { path: script },
      breakpoints: [{ line: line(mark), ...more }],
    });
    await client.configurationDoneRequest();
  });
  const stopped = client.assertStoppedLocation("breakpoint", { path: script, line: line(mark) });
  return Promise.all([configured, client.launch({ file }), stopped]);
}

async function move(request, reason, mark) {
  const stopped = client.assertStoppedLocation(reason, { path: script, line: line(mark) });
  await client.send(request, { threadId });
  return (await stopped).body.stackFrames;
}

const value = async (expression) =>
  (await client.evaluateRequest({ expression, frameId: 1 })).body.result;

test("it says that it can step back", async () => {
  assert.equal((await client.initializeRequest()).body.supportsStepBack, true);
});

test("it hits a breakpoint", () => client.hitBreakpoint({ file }, { path: script, line: line("total") }));

test("it stops on entry", () =>
  Promise.all([
    client.configurationSequence(),
    client.launch({ file, stopOnEntry: true, mods: [path.join(folder, "bank")] }),
    client.assertStoppedLocation("entry", { path: script, line: line("owner") }),
  ]));

test("it steps in, over, out and back", async () => {
  await stopAt("call");
  await move("stepIn", "step", "double");
  await move("next", "step", "doubled");
  await move("stepOut", "step", "total");
  await move("stepBack", "step", "doubled");
  assert.equal(await value("twice"), "6");
});

test("it runs to an error, and back across commands", async () => {
  await stopAt("heard");
  await move("continue", "breakpoint", "heard");
  await move("continue", "exception", "crash");
  assert.match((await client.exceptionInfoRequest({ threadId })).body.description, /ledger/);
  await move("reverseContinue", "breakpoint", "heard");
  const frames = await move("reverseContinue", "breakpoint", "heard");
  assert.deepEqual(
    frames.map((frame) => frame.line),
    [line("heard"), line("fire"), line("fire"), 0],
  );
  assert.equal(await value("ctx.world.vault.total"), "6");
});

test("it shows variables, under a condition", async () => {
  await stopAt("wear", { condition: "e.coin.worth == 3" });
  const [locals] = (await client.scopesRequest({ frameId: 1 })).body.scopes;
  const { variables } = (await client.variablesRequest(locals)).body;
  assert.equal(variables.find((each) => each.name === "e").value, "entity e#3");
  await assert.rejects(value("ctx:despawn(e)"), /a query cannot despawn/);
});

test("a log point speaks, and the run ends", async () => {
  const said = [];
  client.on("output", (event) => said.push(event.body.output));
  const configured = client.waitForEvent("initialized").then(async () => {
    const breakpoints = [{ line: line("total"), logMessage: "adding {sum}" }];
    await client.setBreakpointsRequest({ source: { path: script }, breakpoints });
    await client.setExceptionBreakpointsRequest({ filters: [] });
    await client.configurationDoneRequest();
  });
  await Promise.all([configured, client.launch({ file }), client.waitForEvent("terminated")]);
  assert.deepEqual(
    said.filter((text) => text.startsWith("adding")),
    ["adding 6\n", "adding 2\n"],
  );
});

test("it lives on after a missing file and an unknown request", async () => {
  await client.initializeRequest();
  await assert.rejects(client.launchRequest({ file: "none.shard" }), /none.shard/);
  await assert.rejects(client.send("fly"), /unknown request/);
  await client.launchRequest({ file });
});
