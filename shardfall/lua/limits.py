"""How much a script may do. Each is far above what a real mod needs."""

MAX_INSTRUCTIONS = 20_000_000  # in one command, or while one mod loads
MAX_REQUESTS = 25_000  # calls, verbs and reads, counted the same way
MAX_DEPTH = 24  # scripts set off by scripts
MAX_CALLS = 180  # functions within functions
MAX_MEMORY = 48 << 20
MAX_SECONDS = 1.2  # of CPU: a backstop for single instructions on huge strings
SECONDS_PER_REQUEST = 0.00006  # added to that for each verb or read
MAX_TABLE = 1 << 20  # bytes in a table that leaves Lua
MAX_NESTING = 16
MAX_STATE = 1 << 18  # bytes in one saved table
MAX_TAPE = 20_000  # verbs and reads in one event
MAX_TIMERS = 200
MAX_SUMMONS = 200  # in one battle

FOR_LUA = {
    "max_instructions": MAX_INSTRUCTIONS,
    "max_calls": MAX_CALLS,
    "max_memory": MAX_MEMORY,
    "max_seconds": MAX_SECONDS,
    "seconds_per_request": SECONDS_PER_REQUEST,
    "max_table": MAX_TABLE,
    "max_nesting": MAX_NESTING,
}
