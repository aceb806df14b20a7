// What the player can do next, in words.

import * as rules from "./game.js";
import { food, money, mustRest, testOf } from "./party.js";
import { questionChoices, rollChoices } from "./questions.js";
import { knownHex } from "./routes.js";
import { rulesOf } from "./rules.js";
import { FOOD_GP, PACK_DAYS, RESCUE_DAYS } from "./setting.js";
import { count, nameOf } from "./wording.js";

const TAP = "Tap a neighbour to go there, or a farther hex for its route and odds.";
const PACES = {
  careful: "A slow pace is 3 hexes a day, with advantage on Survival.",
  fast: "A fast pace is up to 5 hexes a day, with disadvantage on Survival.",
};

/** A title, a hint and the moves on offer, each as `[label, move]` and then any argument. */
export function choices(game) {
  const { trip, asked, meeting } = game;
  if (asked?.type === "Roll") return rollChoices(game);
  if (asked && asked.purpose !== "heading") return questionChoices(game);
  if (meeting) {
    const { purpose, dc, under } = testOf(game, meeting);
    const terms = under ? `${purpose.split(" ")[0]} ${dc}` : `${purpose}, DC ${dc}`;
    const attempt = [`${meeting.attempt} (${terms})`, "attempt"];
    const avoid = [meeting.costsTheDay ? "Lie low all day" : "Leave it", "avoid"];
    return ["An encounter", meeting.text, [attempt, avoid]];
  }
  const market = rules.atMarket(game);
  const days = market ? rules.foodOnSale(game) : 0;
  const { watches, paces, rations, hidden } = rulesOf(game);
  const moves = [[watches ? "Stay a day" : "Rest a day", "rest"]];
  if (days) moves.unshift([`Buy ${count(days, "day")} of food (${money(game, days * FOOD_GP)})`, "buy"]);
  if (trip.status === "collapsed") {
    // At six levels of exhaustion no forage roll can succeed, so rest needs food in the pack.
    const fed = food(game) > 0;
    const hint =
      (fed ? "A day of rest and a meal will revive her." : "She is too weak to forage.") +
      ` A rescue takes ${RESCUE_DAYS} days and all her gold.`;
    const open = moves.filter(([, move]) => fed || move !== "rest");
    return ["Mira has collapsed", hint, [...open, ["Wait for rescue", "rescue"]]];
  }
  if (!rules.isEvening(game)) return headingChoices(game, market);
  if (mustRest(game)) {
    const why = watches
      ? "Nobody can travel so worn out. Food and sleep will mend it."
      : "Mira cannot march tomorrow.";
    return ["A day of rest is due", why, moves];
  }

  if (paces) {
    const names = Object.keys(paces);
    const next = names[(names.indexOf(trip.pace ?? "normal") + 1) % names.length];
    moves.push(["Change pace", "setPace", next]);
  }
  const ahead = rules.wayAhead(game);
  if (ahead.length > 1 || rules.isPartway(game)) {
    const goal = nameOf(knownHex(game, ahead.at(-1)));
    moves.unshift([`${trip.lost ? "Try again for" : "Walk on to"} ${goal}`, "walkOn"]);
  }
  if (trip.lost) {
    const hint = hidden
      ? "She may have strayed from the flag. Tap a hex to set out tomorrow: a good roll shows where she is."
      : "Tap a hex to try again tomorrow.";
    return ["Mira is lost", [hint, PACES[trip.pace] ?? ""].join(" ").trim(), moves];
  }
  const notes = trip.pace in PACES ? [PACES[trip.pace]] : [];
  if (market && !days && food(game) < PACK_DAYS) {
    notes.push(`Food is ${money(game, FOOD_GP)} a day, which she cannot afford.`);
  }
  if (!trip.day) return ["Where to first?", [TAP, ...notes].join(" "), moves];
  const fasting = rations ? "There is not enough food for it" : "Mira will have to forage";
  const meal = food(game) ? "Mira will eat a day's food" : fasting;
  notes.unshift(`Tap a hex to set out on day ${trip.day + 1}. ${meal}.`);
  if (game.won) notes.unshift("The map is complete.");
  return ["Today's travel is over", notes.join(" "), moves];
}

function headingChoices(game, market) {
  const watch = rules.watchNow(game);
  const stay = market ? "Stay the night" : watch && watch !== "night" ? "Stop here for today" : "Make camp";
  const tap = watch === "night" ? "Tap a hex to go on in the dark." : TAP;
  const hint = market ? `${tap} Food is sold to those who stay.` : tap;
  return [watch === "night" ? "Night is falling" : "Which way?", hint, [[stay, "camp"]]];
}
