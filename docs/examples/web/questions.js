// The questions and rolls that a game's own rules put to the player, in words.

import { isPartway, isStormbound, nextHex, watchNow, wayAhead } from "./game.js";
import { conditions, food, testOf } from "./party.js";
import { knownHex } from "./routes.js";
import { rulesOf } from "./rules.js";
import { capital, howToRoll, nameOf, percent } from "./wording.js";

const plain = (option) => capital(option.replaceAll("_", " "));
const options = ({ asked }, label = plain) => asked.options.map((it) => [label(it), "choose", it]);

function stakesOf(game) {
  const { purpose, who } = game.asked;
  return {
    navigation: "On a failure Mira is lost, and goes no further today.",
    forage: "The pack is empty. On a failure Mira gains a level of exhaustion.",
    rations: `That is how many rations ${who} finds.`,
    "strength save": `The weather is poor. On a failure ${who} is Exhausted.`,
    "constitution save": "The march is forced. On a failure Mira gains a level of exhaustion.",
  }[purpose];
}

function aboutTheRoll(game) {
  const { asked, meeting } = game;
  // A lost party is told no DC, but the encounter's was on its button.
  if (meeting) return `${meeting.text} ${howToRoll({ ...asked, dc: testOf(game, meeting).dc })}`;
  if (asked.purpose === "forage" && asked.under) return "Roll a d6. On a 1 Mira finds food along the way.";
  return `${howToRoll(asked)} ${stakesOf(game) ?? ""}`.trim();
}

/** This and `questionChoices` give what `choices` does. */
export function rollChoices(game) {
  const { asked, together } = game;
  const what = / (save|check)$/.test(asked.purpose) ? capital(asked.purpose) : `Roll for ${asked.purpose}`;
  const title = game.trip.party.units.length > 1 ? `${asked.who}: ${what.toLowerCase()}` : what;
  return [title, aboutTheRoll(game), [[together > 1 ? "Roll for all" : "Roll", "roll"]]];
}

export function questionChoices(game) {
  const { purpose, prompt } = game.asked;
  const worded = { action, forced_march: forcedMarch, weather_cost: weatherCost }[purpose];
  return worded ? worded(game) : [prompt, "", options(game)];
}

function progress(game) {
  const goal = nameOf(knownHex(game, nextHex(game)));
  if (!isPartway(game)) return `The way leads into ${goal}.`;
  const [done, whole] = game.trip.position.split("/");
  return `Mira is ${percent((done % whole) / whole)} of the way into ${goal}.`;
}

function action(game) {
  const { watches, tired, mice } = rulesOf(game);
  const [left, travels] = [watches.length - game.watches, game.asked.options.includes("travel")];
  const moves = options(game, (it) => ({ camp: "Camp", supply: "Find food" })[it] ?? plain(it));
  const halt = isStormbound(game) ? "Nobody can travel in this weather." : "There is no more travel today.";
  const hints = [travels ? progress(game) : halt];
  if (game.mayTurn && travels) hints.push("Tap a hex to go another way.");
  if (!food(game)) hints.push("There is no food for tomorrow.");
  else if (left === 1) hints.push(`A day with no ${mice ? "rest" : "camp"} adds ${tired}.`);
  else if (conditions(game)) hints.push(`${mice ? "Rest" : "Camp"} on a fed day clears ${tired}.`);
  // Mice cross a hex in a watch, and are then asked the way again.
  const farToGo = !mice || wayAhead(game).length > 2;
  if (travels && left > 2 && farToGo) moves.push(["Travel all day", "keepTravelling"]);
  if (!travels && left > 1) moves.push([`${mice ? "Rest" : "Camp"} until dawn`, "keepResting"]);
  return [`The ${watchNow(game)} watch`, hints.join(" "), moves];
}

function forcedMarch(game) {
  if (game.asked.options.includes("yes")) {
    const hint = "Mira would go half as far again today, and must then rest tomorrow.";
    return ["Force the march?", hint, options(game, (it) => (it === "yes" ? "Force it" : "Usual march"))];
  }
  const hint = "Each hour past eight calls for a Constitution save against exhaustion.";
  return ["March extra hours today?", hint, options(game, (it) => (it === "0" ? "No" : `+${it}`))];
}

function weatherCost(game) {
  const hint = "Waiting loses this watch. Pushing on adds a Fatigue, which camp clears on a fed day.";
  return ["Bad weather", hint, options(game, (it) => (it === "watch" ? "Wait it out" : "Push on"))];
}
