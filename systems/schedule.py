"""The order of the rules. `shardfall show schedule` prints it.

A phase that asks is called after its prompt, and that name is in the hashes of released files.
"""

from ecs.schedule import Phase, Schedule
from systems import units
from systems.battle import aftermath, intents, rescue, rounds, turns
from systems.components import Battle
from systems.run import creation, events, recovery, shop, spoils, trip, worldmap

ROUND = [
    Phase(
        "round_start",
        [rounds.count_round, rounds.round_start_hooks, rounds.order_turns],
        then="turn",
        open=True,
    ),
    # These three go round until nobody is left to act.
    Phase("turn", [intents.plan_ahead, turns.call_next, turns.start_turn, turns.choose_action]),
    Phase("rescue", [rescue.forfeit_actions, turns.end_turn], asks=rescue.RESCUE, then="turn"),
    Phase(
        "action", [turns.end_turn, units.clamp_to_hooks], asks=turns.ACTION, then="turn", open=True
    ),
    Phase("tick", [rounds.run_timers, rounds.tick_hooks], then="round_end", open=True),
    Phase("round_end", [rounds.round_end_hooks, units.clamp_to_hooks], then="verdict", open=True),
    Phase("verdict", [rounds.end_if_decided, rounds.end_at_round_limit], then="round_start"),
]

BATTLE = [
    Phase(
        "battle_start",
        [rounds.announce_battle, rounds.battle_start_hooks],
        then="verdict",
        open=True,
    ),
    *ROUND,
    Phase(
        "battle_end",
        [
            aftermath.announce_outcome,
            aftermath.battle_end_hooks,
            aftermath.end_statuses,
            aftermath.clear_field,
        ],
        then="spoils",
        open=True,
    ),
    Phase("spoils", [spoils.stop_if_alone, spoils.collect_spoils]),
]

_BEFORE_THE_MAP = [recovery.face_defeat, events.open_aside]

RUN = [
    Phase("creation", [creation.set_out_if_made], asks=creation.CREATION, then="creation"),
    Phase(
        "run_start",
        [
            creation.give_quest,
            creation.pack_bag,
            creation.draw_map,
            creation.run_start_hooks,
            worldmap.offer_queued,
        ],
        then="trip",
        open=True,
    ),
    Phase("trip", _BEFORE_THE_MAP, asks=trip.TRIP, then="trip"),
    Phase("destination", _BEFORE_THE_MAP, asks=trip.DESTINATION, then="destination"),
    # An event goes on until it asks one of the next two, starts a battle, or ends.
    Phase("event", [events.play_event]),
    Phase("choice", asks=events.CHOICE, then="choice"),
    Phase("shop", asks=shop.SHOP, then="shop"),
    Phase(
        "event_end",
        [
            events.give_event_exp,
            events.update_quest,
            events.event_end_hooks,
            events.forget_event,
            events.pass_time,
        ],
        then="onward",
        open=True,
    ),
    Phase("onward", [*_BEFORE_THE_MAP, worldmap.move_on]),
    Phase("recovery", asks=recovery.RECOVERY, then="onward"),
]

SCHEDULE = Schedule(*RUN, *BATTLE)

# The prompts of a battle.
FIGHTING = tuple(name for name, prompt in SCHEDULE.prompts.items() if Battle in prompt.within)
