// What the player can do next, in words.

import * as rules from "./game.js";
import { knownHex } from "./routes.js";
import { FOOD_GP, PACK_DAYS, RESCUE_DAYS } from "./setting.js";
import { capital, count, howToRoll, nameOf } from "./wording.js";

const STAKES = {
  navigation: "On a failure Mira is lost, and goes no further today.",
  forage: "The pack is empty. On a failure Mira gains a level of exhaustion.",
};

/** A title, a hint and the moves on offer, each as `[label, move]` and then any argument. */
export function choices(game) {
  const { trip, asked, meeting } = game;
  if (asked?.type === "Roll") {
    const hint = [meeting?.text, howToRoll(asked), STAKES[asked.purpose]].join(" ");
    return [`Roll for ${asked.purpose}`, hint.trim(), [["Roll", "roll"]]];
  }
  if (asked && asked.purpose !== "heading") {
    const label = (option) => capital(option.replaceAll("_", " "));
    return [asked.prompt, "", asked.options.map((option) => [label(option), "choose", option])];
  }
  if (meeting) {
    const attempt = [`${meeting.attempt} (${meeting.skill}, DC ${meeting.dc})`, "attempt"];
    const avoid = [meeting.costsTheDay ? "Lie low all day" : "Leave it", "avoid"];
    return ["An encounter", meeting.text, [attempt, avoid]];
  }
  const market = rules.atMarket(game);
  const days = market ? rules.foodOnSale(game) : 0;
  const moves = [["Rest a day", "rest"]];
  if (days) moves.unshift([`Buy ${count(days, "day")} of food (${days * FOOD_GP} gp)`, "buy"]);
  if (trip.status === "collapsed") {
    // At six levels of exhaustion no forage roll can succeed, so rest needs food in the pack.
    const fed = trip.provision_days > 0;
    const hint =
      (fed ? "A day of rest and a meal will revive her." : "She is too weak to forage.") +
      ` A rescue takes ${RESCUE_DAYS} days and all her gold.`;
    const open = moves.filter(([, move]) => fed || move !== "rest");
    return ["Mira has collapsed", hint, [...open, ["Wait for rescue", "rescue"]]];
  }
  const tap = "Tap a neighbour to go there, or a farther hex for its route and odds.";
  if (!rules.isEvening(game)) {
    const hint = market ? `${tap} Food is sold to those who stay.` : tap;
    return ["Which way?", hint, [[market ? "Stay the night" : "Make camp", "camp"]]];
  }

  const ahead = rules.wayAhead(game);
  if (ahead.length > 1 || (rules.isPartway(game) && !trip.lost)) {
    const goal = nameOf(knownHex(game, ahead.at(-1)));
    moves.unshift([`${trip.lost ? "Try again for" : "Walk on to"} ${goal}`, "walkOn"]);
  }
  if (trip.lost) {
    const hint = "She may have strayed from the flag. Tap a hex to set out tomorrow: a good roll shows where she is.";
    return ["Mira is lost", hint, moves];
  }
  const notes = [];
  if (market && !days && trip.provision_days < PACK_DAYS) {
    notes.push(`Food is ${FOOD_GP} gp a day, which she cannot afford.`);
  }
  if (!trip.day) return ["Where to first?", [tap, ...notes].join(" "), moves];
  const meal = trip.provision_days ? "eat a day's food" : "have to forage";
  notes.unshift(`Tap a hex to set out on day ${trip.day + 1}. Mira will ${meal}.`);
  if (game.won) notes.unshift("The map is complete.");
  return ["Today's travel is over", notes.join(" "), moves];
}
