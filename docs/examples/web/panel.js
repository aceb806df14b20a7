// All that is not the map: the status, the log and what to do next. Names go in as text only.

import * as rules from "./game.js";
import { isPlace, placesFrom } from "./places.js";
import { knownHex } from "./routes.js";
import { FOOD_GP, PACK_DAYS, RESCUE_DAYS } from "./setting.js";
import { count, howLong, howToRoll, nameOf, percent } from "./wording.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showStatus(world, game) {
  const { trip } = game;
  const day = rules.dayOf(game);
  const where = trip.lost ? "Lost near " : rules.isPartway(game) ? "Entering " : "";
  const places = placesFrom(world, game.haven).length;
  const facts = {
    day: day && rules.isEvening(game) ? `Night ${day}` : `Day ${day || 1}`,
    place: where + nameOf(trip.hex),
    weather: trip.marks?.weather ?? "—",
    food: trip.provision_days ? count(trip.provision_days, "day") : "none",
    gold: `${game.gold} gp`,
    exhaustion: `${rules.exhaustion(game)} of 6`,
    found: places ? `${places - rules.unfound(world, game).length} of ${places}` : "—",
  };
  for (const [id, text] of Object.entries(facts)) $(id).textContent = text;
  $("place").classList.toggle("bad", trip.lost);
  $("food").classList.toggle("bad", trip.provision_days < 2);
  $("exhaustion").classList.toggle("bad", rules.exhaustion(game) > 0);
}

/** Places that are heard of may be off the screen, so each has a button that shows it. */
export function showRumours({ atlas }, show) {
  const heard = atlas.map.hexes.filter((hex) => isPlace(hex) && !atlas.visited.includes(hex.at));
  const button = (hex) => element("button", { onclick: () => show(hex.at) }, `Show ${nameOf(hex)}`);
  $("rumours").replaceChildren(...heard.slice(0, 2).map(button));
}

let told = [];

/** Only new lines are added, so that a screen reader reads only those. */
export function showLog(lines) {
  const log = $("log");
  const differs = told.findIndex((line, i) => line !== lines[i]);
  const same = differs < 0 ? told.length : differs;
  while (log.children.length > same) log.lastChild.remove();
  for (const { text, kind } of lines.slice(same)) log.append(element("p", { className: kind }, text));
  told = lines;
  log.scrollTop = log.scrollHeight;
}

new ResizeObserver(() => ($("log").scrollTop = $("log").scrollHeight)).observe($("log"));

const STAKES = {
  navigation: "On a failure Mira is lost, and goes no further today.",
  forage: "The pack is empty. On a failure Mira gains a level of exhaustion.",
};

/** What to do next: a title, a hint and the moves on offer, each as `[label, move]`. */
function choices(game) {
  const { trip, asked, meeting } = game;
  if (asked?.type === "Roll") {
    const hint = `${howToRoll(asked)} ${meeting?.text ?? STAKES[asked.purpose] ?? ""}`;
    return [`Roll for ${asked.purpose}`, hint.trim(), [["Roll", "roll"]]];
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
    const hint = "She may have strayed from the flag. Tap a hex to set out: a good roll shows where she is.";
    return ["Mira is lost", hint, moves];
  }
  const notes = [tap];
  if (!trip.provision_days) notes.push("With no food she must forage each dawn.");
  if (market && !days && trip.provision_days < PACK_DAYS) notes.push(`Food is ${FOOD_GP} gp a day.`);
  return [game.won ? "The map is complete" : "Where to tomorrow?", notes.join(" "), moves];
}

function ask(title, hint, buttons) {
  $("title").textContent = title;
  $("hint").replaceChildren(hint ?? "");
  $("moves").replaceChildren(
    ...buttons.map(([label, id, onclick]) => element("button", { id, onclick }, label)),
  );
  $("dice").hidden = true;
}

export function showChoices(game, move) {
  const [title, hint, moves] = choices(game);
  ask(title, hint, moves.map(([label, name]) => [label, name, () => move(name)]));
  if (game.asked?.type !== "Roll") return;
  const { count: dice, sides } = game.asked;
  const inputs = Array.from({ length: dice }, (_, i) =>
    element("input", {
      type: "number", inputMode: "numeric", min: 1, max: sides, required: true,
      placeholder: `d${sides}`, ariaLabel: `The face of your own die ${i + 1}`,
    }),
  );
  $("faces").replaceChildren(...inputs);
  $("dice").hidden = false;
  $("dice").onsubmit = (event) => {
    event.preventDefault();
    move("roll", inputs.map((input) => input.valueAsNumber));
  };
}

/** A route, with its odds once they are known. */
export function showPlan({ end, places }, odds, { onGo, onCancel }) {
  let hint = "Working out the odds…";
  if (odds) {
    const figures = {
      "Days lost": (odds.days_lost ?? 0).toFixed(1),
      Encounters: (odds.encounters ?? 0).toFixed(1),
      Hunger: percent(odds.hungry),
      Collapse: percent(odds.collapse),
    };
    const cells = Object.entries(figures).map(([name, figure]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, figure)),
    );
    const terms = "This counts from dawn, and leaves out straying and what encounters cost.";
    const table = element("dl", {}, ...cells);
    hint = element("div", { id: "odds" }, howLong(odds), table, element("small", {}, terms));
  }
  const buttons = [["Set out", "go", onGo], ["Cancel", "cancel", onCancel]];
  ask(`To ${nameOf(end)}: ${count(places.length - 1, "hex", "hexes")}`, hint, buttons);
}
