// The party's food, money and conditions, which each game counts in its own way.

import { rulesOf } from "./rules.js";
import { MOST_CONDITIONS, PACK_DAYS, SKILLS } from "./setting.js";

const unitsOf = (game) => game.trip.party.units;
const forEach = (game, change) => Object.fromEntries(unitsOf(game).map(({ name }) => [name, change]));
const conditionsOf = ({ counts = {} }) => Object.values(counts).reduce((sum, it) => sum + it, 0);

export const money = (game, amount) =>
  `${amount} ${!rulesOf(game).mice ? "gp" : amount === 1 ? "pip" : "pips"}`;
export const exhaustion = (game) => unitsOf(game)[0].exhaustion ?? 0;
/** The most conditions, such as Fatigue, that any one of the party holds. */
export const conditions = (game) => Math.max(...unitsOf(game).map(conditionsOf));
export const mustRest = (game) =>
  game.trip.marks?.days_until_rest === 0 || conditions(game) >= MOST_CONDITIONS;

/** The days for which everybody has food. */
export const food = (game) =>
  game.trip.provision_days + Math.min(...unitsOf(game).map((unit) => unit.rations ?? 0));
export const roomForFood = (game) => Math.max(0, PACK_DAYS - food(game));

/** The fields of a new `Expedition` whose party has so many days of food. */
export function outfitted(game, days) {
  const { units, rations } = rulesOf(game);
  if (!rations) return { party: { units }, provision_days: days };
  return { party: { units: units.map((unit) => ({ ...unit, rations: days })) } };
}

/** The fields of a `Change` that adds days of food. */
export function resupplied(game, days) {
  if (!rulesOf(game).rations) return { resupply: days };
  const stocked = (unit) => ({ ...unit, rations: Math.max(unit.rations ?? 0, food(game) + days) });
  return { party: { ...game.trip.party, units: unitsOf(game).map(stocked) } };
}

/** Mira's `Roll` for an encounter. */
export function testOf(game, { skill, dc }) {
  const [mira] = unitsOf(game);
  const [roll, save] = [{ type: "Roll", who: mira.name }, rulesOf(game).saves?.[skill]];
  if (!save) return { ...roll, purpose: skill, modifier: SKILLS[skill], dc };
  const score = mira.modifiers[save.split(" ")[0]] - conditionsOf(mira);
  return { ...roll, purpose: save, dc: Math.max(1, score), under: true };
}

/** The `Effect` of an encounter. Where a game has nothing like exhaustion, it costs food. */
export function effectOf(game, days, levels) {
  const [{ rations, tired }, [{ name }]] = [rulesOf(game), unitsOf(game)];
  if (!rations) return { type: "Effect", provisions: days, exhaustion: { [name]: levels } };
  const add = forEach(game, { rations: tired ? days : days - levels });
  if (tired) add[name] = { ...add[name], [tired]: levels };
  return { type: "Effect", add };
}
