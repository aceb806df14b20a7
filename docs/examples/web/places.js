// Where a game on a map starts, and what there is to find on foot from there.

import { isLand, isOpenLand, isSettlement } from "./setting.js";

const STEPS = [[-1, 0], [0, -1], [1, -1], [1, 0], [0, 1], [-1, 1]];

export const isPlace = (hex) => Boolean(hex.name || hex.site);

/** Coordinates in which each direction is the same step everywhere. */
function axial(at, layout = "even-q") {
  const [column, row] = (at.includes(".") ? at.split(".") : at.match(/-?\d\d/g)).map(Number);
  const [across, along] = layout.endsWith("q") ? [column, row] : [row, column];
  return [across, along - Math.floor((across + Number(layout.startsWith("even"))) / 2)];
}

/** The hexes that can be walked to from each. Asking the library hex by hex would be too slow. */
function exitsIn({ hexes, layout, roads = [], trails = [] }) {
  const grid = new Map(hexes.map((hex) => [String(axial(hex.at, layout)), hex]));
  // A road or a trail over water is a bridge.
  const ways = new Set([...roads, ...trails].flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  return (from) => {
    const [q, r] = axial(from.at, layout);
    const near = STEPS.map(([dq, dr]) => grid.get(String([q + dq, r + dr])));
    return near.filter((to) => to?.terrain && (isLand(to) || ways.has(`${from.at} ${to.at}`)));
  };
}

function reach(start, exits) {
  const reached = new Set([start]);
  for (const hex of reached) for (const next of exits(hex)) reached.add(next);
  return reached;
}

/** A secret place pays its bounty too, but counting it would give it away. */
const placesAmong = (hexes) => [...hexes].filter((hex) => isPlace(hex) && isOpenLand(hex));

/** The start: in the land with the most to find, and a town if it has one. None if all are cut off. */
export function homeIn(world) {
  const exits = exitsIn(world);
  const land = world.hexes.filter(isOpenLand);
  const seen = new Set();
  let best;
  for (const start of land) {
    if (seen.has(start)) continue;
    const region = reach(start, exits);
    for (const hex of region) seen.add(hex);
    const places = placesAmong(region).length;
    const better = !best || (places - best.places || region.size - best.region.size) > 0;
    if (region.size > 1 && better) best = { region, places };
  }
  const homes = land.filter((hex) => best?.region.has(hex) && exits(hex).length);
  return homes.find((hex) => hex.site === "town") ?? homes.find(isSettlement) ?? homes[0];
}

let last = {};

/** The places that can be reached from a hex. The answer is kept, as every move asks for it. */
export function placesFrom(world, at) {
  if (last.world !== world || last.at !== at) {
    const start = world.hexes.find((hex) => hex.at === at);
    last = { world, at, places: placesAmong(reach(start, exitsIn(world))) };
  }
  return last.places;
}
