// Duels in Pokemon Showdown's simulator. Prints one JSON object. duels.py runs it.
const { Battle } = require("pokemon-showdown");

const team = (species, ailment) => [
  { species, level: 100, moves: ["tackle", "ember", "meditate", ailment] },
];

function duel(number) {
  const battle = new Battle({
    formatid: "gen1customgame",
    seed: [1, 2, number >> 16, number & 0xffff],
    p1: { team: team("Kangaskhan", "poisonpowder") },
    p2: { team: team("Tauros", "sing") },
  });
  const anyMove = (side) => {
    const choices = side.activeRequest.active[0].moves.length;
    return `move ${1 + Math.floor(Math.random() * choices)}`;
  };
  while (!battle.ended) battle.makeChoices(anyMove(battle.p1), anyMove(battle.p2));
  // A turn lost to a status counts as an action, here as in Shardfall.
  const actions = battle.log.filter((line) => /^\|(move|cant)\|/.test(line)).length;
  battle.destroy();
  return actions;
}

const [warmUp, battles] = process.argv.slice(2).map(Number);
for (let number = 0; number < warmUp; number++) duel(number);
const began = process.cpuUsage();
let actions = 0;
for (let number = 0; number < battles; number++) actions += duel(warmUp + number);
const { user, system } = process.cpuUsage(began);
console.log(JSON.stringify({ battles, actions, cpu_seconds: (user + system) / 1e6 }));
