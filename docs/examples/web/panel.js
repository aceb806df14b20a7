// All that is not the map: the status, the log and what to do next. Names go in as text only.

import { choices } from "./choices.js";
import * as rules from "./game.js";
import { isPlace, placesFrom } from "./places.js";
import { count, howLong, labelOf, nameOf, percent } from "./wording.js";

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
  const night = day > 0 && rules.isEvening(game);
  const facts = {
    day: night ? `Night ${day}` : `Day ${day || 1}`,
    place: where + labelOf(trip.hex),
    weather: trip.marks?.weather ?? "—",
    food: trip.provision_days ? count(trip.provision_days, "day") : "none",
    gold: `${game.gold} gp`,
    exhaustion: `${rules.exhaustion(game)} of 6`,
    found: places ? `${places - rules.unfound(world, game).length} of ${places}` : "—",
  };
  for (const [id, text] of Object.entries(facts)) $(id).textContent = text;
  $("game").classList.toggle("night", night);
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

function ask(title, hint, buttons, result = "") {
  $("result").textContent = result;
  $("title").textContent = title;
  $("hint").replaceChildren(hint ?? "");
  $("moves").replaceChildren(
    ...buttons.map(([label, id, onclick]) => element("button", { ...(id && { id }), onclick }, label)),
  );
  $("dice").hidden = true;
  $("words").scrollTop = 0;
}

export function showChoices(game, move) {
  const [title, hint, moves] = choices(game);
  // A question's options are all one move, so their buttons have no id.
  const button = ([label, name, option]) => [label, !option && name, () => move(name, option)];
  // The rest of the day can push a roll out of the log's view, so it stays here until the next move.
  const rolled = game.news.filter(({ kind }) => kind === "roll" || kind === "outcome");
  ask(title, hint, moves.map(button), rolled.map(({ text }) => text).join(" "));
  $("game").classList.remove("planning");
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
  $("game").classList.add("planning");
  const buttons = [["Set out", "go", onGo], ["Cancel", "cancel", onCancel]];
  ask(`To ${nameOf(end)}: ${count(places.length - 1, "hex", "hexes")}`, hint, buttons);
}
