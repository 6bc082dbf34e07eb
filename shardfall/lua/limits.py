"""How much a script may do. Each is far above what a real mod needs."""

MAX_INSTRUCTIONS = 20_000_000  # in one command, or while one mod loads
MAX_REQUESTS = 25_000  # calls, verbs and reads, counted the same way
MAX_DEPTH = 24  # scripts set off by scripts
MAX_CALLS = 1000  # functions within functions
MAX_COROUTINES = 180  # coroutines within coroutines
MAX_TABLE = 1 << 20  # bytes in a table that leaves Lua
MAX_NESTING = 16
MAX_STATE = 1 << 18  # characters in one saved table
MAX_TAPE = 20_000  # verbs and reads in one event
MAX_TIMERS = 200
MAX_SUMMONS = 200  # in one battle

MAX_ENTITIES = 200_000
MAX_WORLD = 24 << 20  # bytes in all that mods' components hold, with their names
MAX_OPTIONS = 10_000  # of one command
# Content with components of its own has this many times the instructions, requests and log.
SCALE_FOR_COMPONENTS = 6

# These three keep each record of a run file within what a reader takes.
MAX_LOG = 25_000  # entries in one command
MAX_LONG_TEXT = 2 << 20  # characters in the long texts that verbs get in one command
MAX_ALL_STATE = 6 << 20  # characters in all that is saved for scripts

# The backstops. No count of steps sees them coming, so where they stop a script may differ a little
# between processes, and no replay expects them again.
BACKSTOPS = ("memory", "time")
MAX_MEMORY = 48 << 20
MAX_SECONDS = 1.2  # of CPU, for single instructions on huge strings
SECONDS_PER_REQUEST = 0.00006  # added to that for each verb or read
SECONDS_PER_INSTRUCTION = 0.00000005
SECONDS_PER_DEFINITION = 0.001  # for each that has to be fetched

# A command that has worked once must work again, on a slower machine or a later engine too. So a
# replay gets this many times each budget.
REPLAY_SLACK = 3
# Tracing it takes steps of its own, so then it gets this many times more of those, and of the time.
STEPS_FOR_A_PROBE = 20
SECONDS_FOR_A_PROBE = 30


def for_lua() -> dict[str, float]:
    return {
        "max_instructions": MAX_INSTRUCTIONS,
        "max_calls": MAX_CALLS,
        "max_coroutines": MAX_COROUTINES,
        "max_memory": MAX_MEMORY,
        "max_seconds": MAX_SECONDS,
        "seconds_per_request": SECONDS_PER_REQUEST,
        "seconds_per_instruction": SECONDS_PER_INSTRUCTION,
        "seconds_per_definition": SECONDS_PER_DEFINITION,
        "max_table": MAX_TABLE,
        "max_nesting": MAX_NESTING,
    }
