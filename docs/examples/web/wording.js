// Numbers, places, rolls and odds, as people say them.

import { terrainOf } from "./setting.js";

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const NOUNS = new Map([["coastal", "coast"], ["urban", "town"]]);
const kindOf = (hex) => hex.site || NOUNS.get(terrainOf(hex)) || terrainOf(hex) || "hex";
export const nameOf = (hex) => hex.name || `the ${kindOf(hex)} at ${hex.at}`;
/** For the status line, where there is little room. */
export const labelOf = (hex) => hex.name || `${kindOf(hex)} ${hex.at}`;

const and = (items) => new Intl.ListFormat("en-GB").format(items);

/** What to do for a roll that the player is asked to make. */
export function howToRoll({ count: dice, sides, modifier, advantage, disadvantage, dc, under }) {
  const steps = [dice === 1 ? `Roll a d${sides}` : `Roll ${dice === 2 ? "two" : dice} d${sides}s`];
  const kept = advantage === under ? "lower" : "higher";
  if (dice > 1 && advantage !== disadvantage) steps.push(`take the ${kept}`);
  if (modifier) steps.push(`${modifier < 0 ? "subtract" : "add"} ${Math.abs(modifier)}`);
  return `${and(steps)}.${dc === null ? "" : ` You need ${dc} or ${under ? "less" : "more"}.`}`;
}

/** How the library's log writes a roll, as in "(2d20kl1-2: 5, 12)". */
const DICE = /\((\d+d\d+)(?:k([hl])1)?([+-]\d+)?(?:: ([\d, ]+))?\)/;

/** A hex's name may hold dice too, but no line begins with one. */
export const isRoll = (line) => /^\w+ rolls -?\d+ for /.test(line);

export function plainDice(line) {
  // The face of one plain die is the total, which the line has given already.
  return line.replace(/ \(1d\d+: \d+\)/, "").replace(DICE, (_, dice, keep, modifier, faces) => {
    const thrown = faces ? and(faces.split(", ")) : dice;
    const kept = keep ? `the ${keep === "h" ? "higher" : "lower"} of ${thrown}` : thrown;
    const change = modifier ? ` ${modifier < 0 ? "minus" : "plus"} ${Math.abs(modifier)}` : "";
    return keep ? `(${kept}${change && ","}${change})` : `(${kept}${change})`;
  });
}

export function percent(chance = 0) {
  if (chance < 0.005) return chance > 0 ? "under 1%" : "0%";
  return chance > 0.995 && chance < 1 - 1e-6 ? "over 99%" : `${Math.round(chance * 100)}%`;
}

/** `usually` and `surely` are the days by which half of all journeys, and 9 in 10, have arrived. */
export function howLong({ usually, surely, arrives }) {
  const chance = `Her chance of getting there is ${percent(arrives)}.`;
  if (!usually) return `Mira is unlikely to make it. ${chance}`;
  const usual = `It usually takes ${count(usually, "day")}`;
  if (!surely) return `${usual}. ${chance}`;
  return surely === usually ? `${usual}.` : `${usual}, and seldom more than ${surely}.`;
}
