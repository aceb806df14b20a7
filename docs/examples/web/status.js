// The facts of the status line, which follow the game that is being played.

import { dayOf, isEvening, isPartway, score, watchNow } from "./game.js";
import { conditions, exhaustion, food, money } from "./party.js";
import { rulesOf } from "./rules.js";
import { MOST_CONDITIONS } from "./setting.js";
import { count, labelOf } from "./wording.js";

export const isNight = (game) => dayOf(game) > 0 && isEvening(game);

/** Each cell by its id, as `[label, text, whether it is bad]`. A game leaves out those it lacks. */
export function facts(world, game) {
  const [{ trip }, { paces, rations, tired, marks, mice }] = [game, rulesOf(game)];
  const where = trip.lost ? "Lost near " : isPartway(game) ? "Entering " : "";
  const { found, wanted } = score(world, game);
  const [days, held, levels] = [food(game), conditions(game), exhaustion(game)];
  const untilRest = trip.marks?.days_until_rest ?? marks?.days_until_rest;
  const rests = untilRest !== undefined;
  return {
    day: [watchNow(game) ?? "Time", isNight(game) ? `Night ${dayOf(game)}` : `Day ${dayOf(game) || 1}`],
    place: ["Place", where + labelOf(trip.hex), trip.lost],
    weather: !paces && !rests && ["Weather", trip.marks?.weather ?? "—"],
    pace: paces && ["Pace", paces[trip.pace ?? "normal"]],
    "next-rest": rests && ["Rest", untilRest ? `in ${count(untilRest, "day")}` : "due", !untilRest],
    food: ["Food", days ? count(days, "day") : "none", days < 2],
    gold: [mice ? "Purse" : "Gold", money(game, game.gold)],
    exhaustion: !rations && ["Exhaustion", `${levels} of 6`, levels > 0],
    conditions: tired && [mice ? "Conditions" : tired, `${held} of ${MOST_CONDITIONS}`, held > 0],
    found: ["Found", wanted ? `${found} of ${wanted}` : "—"],
  };
}

/** Who holds which conditions, where one figure cannot say it. */
export function ailments({ trip: { party } }) {
  if (party.units.length < 2) return "";
  const list = (counts) => Object.entries(counts).map(([name, held]) => `${name} ${held}`).join(", ");
  return party.units.flatMap(({ name, counts }) => (counts ? `${name}: ${list(counts)}.` : [])).join(" ");
}
