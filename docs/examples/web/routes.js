// Routes and odds. They are made from the atlas and the players' view alone, so they leak nothing.

import { dayOf } from "./game.js";
import { call } from "./host.js";
import { Problem, refusedAs } from "./problems.js";
import { openRules, rulesOf } from "./rules.js";
import { isOpenLand, terrainOf } from "./setting.js";
import { nameOf } from "./wording.js";

export const knownHex = ({ atlas }, at) => atlas.map.hexes.find((hex) => hex.at === at) ?? { at };

export const neighbours = ({ trip }) =>
  call("Coord.neighbours", { self: trip.hex.at, layout: trip.layout });

/** The places of a single step, if it can be taken. */
export async function stepTo(game, at) {
  const { trip, atlas } = game;
  const hex = knownHex(game, at);
  if (!hex.terrain) throw new Problem("The land ends there. Go another way.");
  const places = [trip.hex.at, at];
  const route = await call("HexMap.route", { self: atlas.map, places });
  await call("Expedition", { party: trip.party, route }).catch(
    refusedAs(`Mira cannot cross ${terrainOf(hex)} on foot. Go another way.`),
  );
  return places;
}

/** The best known route to a hex, as an expedition that sets out at the next dawn. */
export async function planTo(game, at) {
  const { party, hex: start, provision_days, pace } = game.trip;
  const end = knownHex(game, at);
  if (!end.terrain) throw new Problem("Nobody has mapped that yet. Explore towards it.");
  const marks = { ...rulesOf(game).marks, ...game.trip.marks };
  const manner = { party, rules: await openRules(game), pace, marks };
  const args = { ...manner, world: game.atlas.map, start: start.at, end: at };
  const route = await call("plan_route", args).catch((error) => {
    if (error.name !== "NoRoute") throw error;
    const advice = isOpenLand(end) ? "Explore towards it." : "Choose a hex of land.";
    throw new Problem(`Mira knows no way on foot to ${nameOf(end)}. ${advice}`);
  });
  const trip = { ...manner, route, provision_days, day: dayOf(game) };
  return { end, trip, places: route.hexes.map((hex) => hex.at) };
}

export async function oddsOf({ trip: expedition }) {
  const odds = await call("forecast", { expedition, budget: 20_000 }).catch((error) => {
    if (error.name !== "TooManyStates") throw error;
    return call("simulate", { expedition, runs: 300 });
  });
  async function daysFor(percent) {
    const day = await call("Forecast.percentile", { self: odds, percent });
    return day && day - expedition.day;
  }
  return { ...odds, usually: await daysFor(50), surely: await daysFor(90) };
}
