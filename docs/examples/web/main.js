// Starts the page, and joins the player's input to the game, the screen and the storage.

import { isEvening, isFree, isPartway, mayTravel, newGame, nextHex, play } from "./game.js";
import { call, connect } from "./host.js";
import * as map from "./map.js";
import { notesOn, readMap, summaryOf } from "./map-file.js";
import {
  $, element, showChoices, showGames, showHelp, showLog, showPlan, showRumours, showStatus,
} from "./panel.js";
import { Problem, messageFor, refusedAs } from "./problems.js";
import { knownHex, neighbours, oddsOf, planTo, stepTo } from "./routes.js";
import { newSeed } from "./seed.js";
import * as storage from "./storage.js";
import { capital, nameOf } from "./wording.js";

const MOST_UNDOS = 40;
const DOUBLE_CLICK_MS = 450;

let campaign, plan, steps;
let busy = false;
let saved = true;
let queue = Promise.resolve();

const now = () => campaign.games.at(-1);

/** Run jobs one at a time, and show what goes wrong. */
function run(job, errors = $("error")) {
  const mine = (queue = queue.then(async () => {
    errors.textContent = "";
    await job().catch((error) => (errors.textContent = messageFor(error)));
  }));
  document.body.ariaBusy = busy = true;
  mine.then(() => mine === queue && (document.body.ariaBusy = busy = false));
}

/** Input is dropped during a move and just after it, so a second click never answers what is next. */
function act(job) {
  if (busy) return;
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  run(job);
  run(() => pause, {});
}

function picture({ state, atlas }, plan) {
  const args = { world: null, journey: state, audience: "players", known: atlas };
  return call("render.map_svg", { ...args, plan: plan?.trip });
}

function draw(svg) {
  const game = now();
  const known = new Set(game.atlas.map.hexes.filter((hex) => hex.terrain).map((hex) => hex.at));
  const route = plan?.places;
  const open = isFree(game) ? steps : mayTravel(game) ? [nextHex(game)] : [];
  map.draw(svg, { party: game.trip.hex.at, steps: open, route, known });
}

/** Nothing changes until the library has accepted the game and drawn it. */
async function show(next, { keep = true } = {}) {
  const game = next.games.at(-1);
  const [svg, near] = await Promise.all([picture(game), neighbours(game)]);
  [campaign, plan, steps] = [next, null, near];
  if (keep) save();
  const focused = document.activeElement;
  const playing = [$("map"), $("next")].some((part) => part.contains(focused));
  const byKeys = playing && focused.matches(":focus-visible");
  for (const id of ["error", "failure", "pointed"]) $(id).textContent = "";
  $("loading").hidden = true;
  $("game").hidden = false;
  showStatus(next.world, game);
  showHelp(game);
  showChoices(game, move);
  showLog(next.log);
  $("undo").disabled = next.games.length < 2;
  showRumours(game, map.centre);
  draw(svg);
  const usual = $("moves").querySelector(".usual") ?? $("moves").firstChild;
  if (byKeys) (isFree(game) ? $("map") : usual).focus({ preventScroll: true });
}

function save() {
  const result = storage.keep(campaign);
  saved = result.saved;
  $("warning").hidden = !result.warning;
  $("warning-text").textContent = result.warning;
}

async function advance(name, argument) {
  const { world, log, games } = campaign;
  const game = await play(world, now(), name, argument);
  await show({ world, log: [...log, ...game.news], games: [...games.slice(-MOST_UNDOS), game] });
}

const move = (name, argument) => act(() => advance(name, argument));
const redraw = () => show(campaign, { keep: false });

async function undo() {
  const { world, log, games } = campaign;
  if (games.length < 2) return;
  const lines = log.length - now().news.length;
  await show({ world, log: log.slice(0, lines), games: games.slice(0, -1) });
}

async function pick(at) {
  const game = now();
  if (mayTravel(game) && at === nextHex(game)) return advance("choose", "travel");
  if (mayTravel(game) && !isFree(game)) {
    throw new Problem("Mira is on her way already. Choose how to spend this watch.");
  }
  if (!isFree(game)) throw new Problem("Settle this first, and then choose a way.");
  if (steps.includes(at)) return advance("go", await stepTo(game, at));
  if (plan) await redraw();
  if (at === game.trip.hex.at) return isEvening(game) && isPartway(game) && advance("walkOn");
  const { places } = (plan = await planTo(game, at));
  const buttons = { onGo: () => move("go", places), onCancel: () => run(redraw) };
  draw(await picture(game, plan));
  showPlan(game, plan, null, buttons);
  showPlan(game, plan, await oddsOf(plan), buttons);
  $("go").focus({ preventScroll: true });
}

/** Nothing is replaced until the player has chosen a game. */
async function start(world) {
  async function begin(rules) {
    const game = await newGame(world, newSeed(), rules);
    await show({ world, log: game.news, games: [game], untouched: true });
    map.centre();
    $("games").close();
  }
  showGames((rules) => busy || run(() => begin(rules), $("games-error")));
  $("games-error").textContent = "";
  $("keep-playing").hidden = !campaign;
  $("menu").close();
  $("games").showModal();
}

async function theMarches() {
  const response = await fetch("marches.txt").catch(() => null);
  if (!response?.ok) throw new Problem("The map could not be downloaded. Check your connection.");
  return readMap(await response.blob());
}

// Having nothing to undo does not mean that nothing was played, since only so many moves are kept.
const mayReplace = () => campaign.untouched || confirm("Give up the journey under way?");

const unreadable = refusedAs("This version of the game cannot read it.");

function onFile(input, job) {
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    $("map-report").hidden = true;
    const named = (error) => Promise.reject(new Problem(`${file.name}: ${messageFor(error)}`));
    if (file) run(() => job(file).catch(named), $("menu-error"));
  };
}

function listen() {
  // The second click of a double click, however slow, and a key held down, do nothing.
  const drop = (event) => (event.preventDefault(), event.stopPropagation());
  for (const part of [$("map"), $("next")]) {
    part.addEventListener("click", (event) => event.detail > 1 && drop(event), true);
    part.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), true);
  }
  map.listen({
    onPick: (at) => act(() => pick(at)),
    onPoint: (at) => ($("pointed").textContent = capital(nameOf(knownHex(now(), at)))),
  });
  $("zoom-in").onclick = () => map.zoomBy(1.25);
  $("zoom-out").onclick = () => map.zoomBy(0.8);
  $("centre").onclick = () => map.centre();
  $("undo").onclick = () => run(undo);
  addEventListener("keydown", ({ key }) => key === "Escape" && plan && run(redraw));

  const fromMenu = (job) => () => mayReplace() && run(job, $("menu-error"));
  $("open-menu").onclick = () => {
    $("menu-error").textContent = "";
    $("map-report").hidden = true;
    $("menu").showModal();
  };
  $("again").onclick = fromMenu(() => start(campaign.world));
  $("marches").onclick = fromMenu(async () => start(await theMarches()));
  $("download").onclick = $("rescue-file").onclick = () =>
    storage.download(storage.pack(campaign), "journey.json");
  onFile($("map-file"), async (file) => {
    const world = await readMap(file);
    $("map-summary").textContent = `${file.name}: ${summaryOf(world)}`;
    $("map-notes").replaceChildren(...notesOn(world).map((note) => element("li", {}, note)));
    $("play-map").onclick = fromMenu(() => start(world));
    $("map-report").hidden = false;
    $("play-map").focus();
  });
  onFile($("game-file"), async (file) => {
    const next = storage.unpack(await file.text());
    if (!mayReplace()) return;
    await show(next).catch(unreadable);
    $("menu").close();
  });

  // With no game yet, there is nothing to go back to.
  $("games").onclose = () => campaign || $("games").showModal();

  storage.whenAnotherTabPlays((text) =>
    run(async () => {
      await show(storage.unpack(text), { keep: false });
      $("games").close();
    }),
  );
  addEventListener("beforeunload", (event) => saved || event.preventDefault());
}

function fail(message) {
  $("progress").hidden = true;
  $("stage").textContent = "";
  $("failure").textContent = message;
  $("retry").hidden = false;
}

/** A save that will not load stays where it is until the player gives it up. */
async function resume(text) {
  try {
    await show(storage.unpack(text)).catch(unreadable);
  } catch (error) {
    fail(`The saved game is damaged, and has been left as it is. ${messageFor(error)}`);
    $("damaged").hidden = false;
    $("keep-damaged").onclick = () => storage.download(text, "damaged-journey.json");
    $("give-up").onclick = () => run(async () => start(await theMarches()), $("failure"));
  }
}

function progress(value, text) {
  $("progress").value = value;
  $("stage").textContent = `${text}…`;
}

try {
  listen();
  await connect(progress);
  progress(0.95, "Unrolling the map");
  const text = storage.kept();
  await (text === null ? start(await theMarches()) : resume(text));
} catch (error) {
  fail("The game could not start. Check your connection, and try again.");
  $("cause").textContent = error.message;
  $("details").hidden = false;
}
document.body.ariaBusy = false;
