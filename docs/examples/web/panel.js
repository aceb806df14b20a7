// All that is not the map: the status, the log and what to do next. Names go in as text only.

import { choices } from "./choices.js";
import { isPlace } from "./places.js";
import { GAMES, nameOfRules, rulesOf } from "./rules.js";
import { ailments, facts, isNight } from "./status.js";
import { count, howLong, nameOf, percent } from "./wording.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showStatus(world, game) {
  const cell = (id, [label, text, bad]) =>
    element(
      "div",
      { className: id === "place" ? "wide" : "" },
      element("dt", {}, label),
      element("dd", { id, className: bad ? "bad" : "" }, text),
    );
  const cells = Object.entries(facts(world, game)).filter(([, fact]) => fact);
  $("status").replaceChildren(...cells.map(([id, fact]) => cell(id, fact)));
  $("ailments").textContent = ailments(game);
  $("game").classList.toggle("night", isNight(game));
}

export function showHelp(game) {
  $("playing").textContent = rulesOf(game).title;
  for (const part of document.querySelectorAll("[data-games]")) {
    part.hidden = !part.dataset.games.split(" ").includes(nameOfRules(game));
  }
}

export function showGames(onPick) {
  const button = ([name, { title, blurb }]) =>
    element(
      "button",
      { value: name, onclick: () => onPick(name) },
      element("b", {}, title),
      element("small", {}, blurb),
    );
  $("game-list").replaceChildren(...Object.entries(GAMES).map(button));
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
    ...buttons.map(([label, properties]) => element("button", properties, label)),
  );
  $("dice").hidden = true;
  $("words").scrollTop = 0;
}

export function showChoices(game, move) {
  const [title, hint, moves] = choices(game);
  // A question's options are all one move, so their buttons have a value in place of an id.
  const button = ([label, name, option]) => {
    const usual = option === game.asked?.default ? "usual" : "";
    const mark = name === "choose" ? { value: option, className: usual } : { id: name };
    return [label, { ...mark, onclick: () => move(name, option) }];
  };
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
export function showPlan(game, { end, places }, odds, { onGo, onCancel }) {
  let hint = "Working out the odds…";
  if (odds) {
    const figures = {
      days_lost: ["Days lost", (odds.days_lost ?? 0).toFixed(1)],
      encounters: ["Encounters", (odds.encounters ?? 0).toFixed(1)],
      hungry: ["Hunger", percent(odds.hungry)],
      collapse: ["Collapse", percent(odds.collapse)],
    };
    const cell = ([name, figure]) => element("div", {}, element("dt", {}, name), element("dd", {}, figure));
    const cells = rulesOf(game).odds.map((key) => cell(figures[key]));
    const straying = rulesOf(game).hidden ? "straying and " : "";
    const terms = `This counts from dawn, and leaves out ${straying}what encounters cost.`;
    const table = element("dl", {}, ...cells);
    hint = element("div", { id: "odds" }, howLong(odds), table, element("small", {}, terms));
  }
  $("game").classList.add("planning");
  const buttons = [["Set out", { id: "go", onclick: onGo }], ["Cancel", { id: "cancel", onclick: onCancel }]];
  ask(`To ${nameOf(end)}: ${count(places.length - 1, "hex", "hexes")}`, hint, buttons);
}
