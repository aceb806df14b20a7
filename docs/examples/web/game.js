// The GM. A move changes a copy of the game, so a refused move changes nothing and undo is the
// copy before. A game is plain data:
//   state, dice, request   the GM's side of the last reply
//   trip, asked            the players' side: their expedition, and the request open to them
//   atlas, gold, haven     what they know and own, and the last settlement that they were in
//   rules                  the name of its set of rules
//   heading                the way chosen overnight, until the new day asks for it
//   together               how many rolls are open to the player at once
//   watches                how many of today's watches have had their action chosen
//   routine                "travel" or "rest", if that is to answer for the day's other watches
//   mayTurn                whether the party has stood still, and so may choose its way again
//   meeting, lastMet       the encounter under way, and the text of the latest
//   won                    whether enough places have been found
//   news                   the lines that the last move added to the log

import { encountersIn, happening } from "./encounters.js";
import { call, send } from "./host.js";
import * as party from "./party.js";
import { homeIn, isPlace, placesFrom } from "./places.js";
import { Problem, refusedAs } from "./problems.js";
import { allRules, rulesOf } from "./rules.js";
import * as setting from "./setting.js";
import { count, isRoll, nameOf, plainDice } from "./wording.js";

const { FOOD_GP } = setting;
// The notes that say why a move came to nothing, which stay in sight as a roll does.
const SETBACKS = ["Lost", "Rest"];

// The true map may bar a way that looks open, and the library's reason can name a secret.
const noWayThrough = refusedAs("Mira finds no way through there. Go another way.");
const restFirst = () => new Problem("A day of rest must come first.");

export const isEvening = (game) => !game.request;
export const dayOf = (game) => game.trip.day + (isEvening(game) ? 0 : 1);
export const isPartway = ({ trip }) => trip.position.includes("/");
export const isStormbound = ({ trip }) => trip.marks?.weather === "catastrophic";
export const mayTravel = ({ asked }) => asked?.purpose === "action" && asked.options.includes("travel");
export const isFree = (game) =>
  game.trip.status !== "collapsed" &&
  (isEvening(game) || game.asked?.purpose === "heading" || (mayTravel(game) && game.mayTurn));
export const atMarket = (game) =>
  !game.trip.lost &&
  !isPartway(game) &&
  (setting.isSettlement(game.trip.hex) || game.trip.hex.at === game.haven);
export const foodOnSale = (game) => Math.min(party.roomForFood(game), Math.floor(game.gold / FOOD_GP));

/** The watch that is being chosen for or played, in a game that has an action for each. */
export function watchNow(game) {
  const choosing = ["action", "heading"].includes(game.asked?.purpose);
  if (!isEvening(game)) return rulesOf(game).watches?.[choosing ? game.watches : game.watches - 1];
}

/** The hexes that are still to be walked, from the one where the party believes it is. */
export function wayAhead({ trip }) {
  const [steps, per = 1] = trip.position.split("/");
  return trip.route.slice(Math.ceil(steps / per)).map((hex) => hex.at);
}

export const nextHex = (game) => wayAhead(game)[isPartway(game) ? 0 : 1];

export function unfound(world, { atlas, haven }) {
  const visited = new Set(atlas.visited);
  return placesFrom(world, haven).filter((hex) => !visited.has(hex.at));
}

/** How many places are found, and how many are wanted. A winner may go on to find the rest. */
export function score(world, game) {
  const all = placesFrom(world, game.haven).length;
  const { enough = all } = rulesOf(game);
  const found = all - unfound(world, game).length;
  return { found, wanted: game.won && found > enough ? all : Math.min(enough, all) };
}

export async function newGame(world, seed, rules) {
  const home = homeIn(world);
  const { gold, food } = setting.START;
  const game = { rules, dice: { seed }, atlas: {}, gold, haven: home.at, news: [] };
  const turn = new Turn(world, game);
  await turn.standAt(home.at, 0, food);
  const goal = unfound(world, game).length
    ? "Each place she finds pays a bounty."
    : "There are no places to find here, so she wanders as she likes.";
  const friends = rulesOf(game).units.slice(1).map(({ name }) => `${name} and `).join("");
  turn.say(`Mira comes to ${nameOf(home)} with ${friends}a blank map. ${goal}`);
  await turn.hearRumour();
  return game;
}

/** The game after a move, which is a method of `Turn` and its argument. */
export async function play(world, game, move, argument) {
  const turn = new Turn(world, { ...game, news: [] });
  await turn[move](argument);
  return turn.game;
}

class Turn {
  constructor(world, game) {
    Object.assign(this, { world, game });
  }

  // The player's moves.

  async go(places) {
    const { game, world } = this;
    const route = await call("HexMap.route", { self: world, places }).catch(noWayThrough);
    if (mayTravel(game)) {
      // The library asks for the new way once the party has chosen to travel.
      game.heading = route;
      return this.choose("travel");
    }
    if (!isEvening(game)) return this.respond({ choice: route }).catch(noWayThrough);
    if (party.mustRest(game)) throw restFirst();
    // A party with a way ahead is not asked for a heading, unless it is lost.
    if (game.trip.lost || (wayAhead(game).length === 1 && !isPartway(game))) game.heading = route;
    else await this.command({ type: "Change", route }).catch(noWayThrough);
    await this.beginDay();
  }

  async walkOn() {
    if (party.mustRest(this.game)) throw restFirst();
    const ahead = wayAhead(this.game);
    await (ahead.length > 1 || this.game.trip.lost ? this.go(ahead) : this.beginDay());
  }

  async camp() {
    // With only the night left, to stop is to sleep.
    if (watchNow(this.game) === "night") this.game.routine = "rest";
    await this.respond({ choice: "camp" });
  }

  /** Answer a house rule's question with one of its options. */
  async choose(choice) {
    const { game } = this;
    if (game.asked.purpose === "action") game.mayTurn = choice !== "travel" && !isPartway(game);
    await this.respond({ choice });
  }

  async keepTravelling() {
    this.game.routine = "travel";
    await this.choose("travel");
  }

  async keepResting() {
    this.game.routine = "rest";
    await this.followRoutine();
  }

  async setPace(pace) {
    await this.command({ type: "Change", pace });
  }

  async rest() {
    await this.beginDay(true);
  }

  /** A typed roll answers one request, and the page's dice answer all that are open. */
  async roll(faces) {
    if (faces) return this.respond({ faces });
    for (let left = this.game.together || 1; left; left--) {
      await this.respond({ faces: await this.throwDice(this.game.asked) });
    }
  }

  async buy() {
    const { game } = this;
    const days = foodOnSale(game);
    await this.command({ type: "Change", ...party.resupplied(game, days) });
    game.gold -= days * FOOD_GP;
    const [price, stock] = [party.money(game, days * FOOD_GP), count(party.food(game), "day")];
    this.say(`Mira buys ${count(days, "day")} of food for ${price}, and has ${stock}.`);
  }

  async attempt() {
    await this.respond({ choice: party.testOf(this.game, this.game.meeting) });
  }

  async avoid() {
    const { costsTheDay } = this.game.meeting;
    this.game.meeting = null;
    if (costsTheDay) this.game.routine = "rest";
    this.say(costsTheDay ? "Mira lies low for the rest of the day." : "Mira leaves it alone.");
    await this.respond({ choice: costsTheDay ? "camp" : "carry_on" });
  }

  async rescue() {
    const { game } = this;
    await this.standAt(game.haven, game.trip.day + setting.RESCUE_DAYS, 3);
    game.gold = 0;
    this.say(`Day ${game.trip.day}`, "day");
    this.say(
      `Drovers carry Mira to ${nameOf(game.trip.hex)}. A week's care takes all her gold, ` +
        "and they leave her 3 days of food.",
    );
  }

  // The GM's side.

  say(text, kind = "story") {
    this.game.news.push({ text, kind });
  }

  async standAt(place, day, food) {
    const route = await call("HexMap.route", { self: this.world, places: [place] });
    const [rules, { marks }] = [await allRules(this.game), rulesOf(this.game)];
    const trip = { ...party.outfitted(this.game, food), route, rules, marks, day, exploring: true };
    const state = await call("Expedition", trip);
    await this.command({ type: "Look", state });
  }

  async beginDay(resting = false) {
    const { game } = this;
    if (game.trip.status === "halted") await this.command({ type: "Change", resume: true });
    game.state = await call("Expedition.trimmed", { self: game.state });
    await this.command({ type: "BeginDay", resting, ...this.rolling() });
  }

  async respond(answer) {
    const { id } = this.game.asked ?? this.game.request;
    await this.command({ type: "Respond", id, ...answer, ...this.rolling() });
  }

  rolling() {
    const { world, game } = this;
    return { world, dice: game.dice, auto: ["secret", "weather"] };
  }

  async throwDice(request) {
    const args = { self: this.game.dice, request };
    const { value, dice } = await send({ type: "Call", function: "SeededDice.roll", args });
    this.game.dice = dice;
    return value;
  }

  async command(command) {
    const { game } = this;
    const { gm, players } = await send({ state: game.state, ...command });
    Object.assign(game, { state: gm.state, request: gm.request, dice: gm.dice ?? game.dice });
    const { expedition: trip, request: asked, requests, events = [] } = players.view;
    const watches = events.filter(({ type, purpose }) => type === "Chose" && purpose === "action").length;
    const explored = rulesOf(game).watches && trip.mapped?.length > (game.trip?.mapped?.length ?? 0);
    Object.assign(game, { trip, asked, watches, together: requests?.length });
    this.tell(players, gm.events);
    await this.chart();
    if (explored) await this.hearRumour("makes out");
    await this.answerFor(game.request);
    if (isEvening(game)) Object.assign(game, { heading: null, routine: null, mayTurn: false });
  }

  /** Answer whatever is the GM's, or the player has settled already. */
  async answerFor(request) {
    if (request?.purpose === "after_encounter") await this.runEncounter();
    else if (request?.purpose === "heading") await this.steer();
    else if (request?.purpose === "action" && this.game.routine) await this.followRoutine();
    else if (request?.who === "GM") await this.respond({ choice: null });
  }

  /** By default a party travels by day and sleeps by night. Rest is each game's last option. */
  async followRoutine() {
    const { routine, asked } = this.game;
    await this.choose(routine === "travel" ? asked.default : asked.options.at(-1));
  }

  /**
   * Answer for the player if they have chosen already, or if the day's travel is used up. The day
   * then ends, so that they see night fall, and can buy food, before they choose tomorrow's way.
   */
  async steer() {
    const { game } = this;
    const { heading, asked } = game;
    game.heading = null;
    if (heading) return this.respond({ choice: heading }).catch(noWayThrough);
    if (asked.options.includes("onward")) return this.respond({ choice: "onward" });
    game.routine = null;
    // The prompt says "tomorrow" after the usual hours, but a game of watches can travel by night.
    const over = rulesOf(game).watches ? !watchNow(game) : /\btomorrow\?/.test(asked.prompt);
    if (over || isStormbound(game)) await this.camp();
  }

  tell({ text, events, view }, secrets) {
    const lines = text ? text.split("\n").map((line) => line.trim()) : [];
    // A paused day ends with a line for each thing that it waits for, which the panel shows.
    if (view.waiting_for) lines.splice(-(view.requests?.length || 1));
    if (events[0]?.type === "Dawn") this.say(lines.shift().replace("careful pace", "slow pace"), "day");
    const dusk = view.waiting_for ? undefined : lines.pop();
    const setbacks = events.filter(({ topic }) => SETBACKS.includes(topic)).map((note) => note.text);
    for (const line of lines) {
      if (isRoll(line)) this.say(plainDice(line), "roll");
      else this.say(line, setbacks.includes(line) ? "outcome" : "rules");
    }
    for (const { text, gold } of secrets.map((it) => happening(this.game, it)).filter(Boolean)) {
      this.say(text + this.pay(gold));
    }
    if (dusk) this.say(dusk, "rules");
  }

  /** Add to the purse or take from it, and give the words for that. */
  pay(gold = 0) {
    const { game } = this;
    const paid = Math.max(gold, -game.gold);
    game.gold += paid;
    return paid ? ` Mira ${paid > 0 ? "gains" : "loses"} ${party.money(game, Math.abs(paid))}.` : "";
  }

  async chart() {
    const { game, world } = this;
    const before = game.atlas.visited && new Set(game.atlas.visited);
    game.atlas = await call("Atlas.learn", { self: game.atlas, step: game.state, world });
    if (atMarket(game)) game.haven = game.trip.hex.at;
    const entered = new Set(before ? game.atlas.visited.filter((at) => !before.has(at)) : []);
    for (const hex of game.atlas.map.hexes.filter((hex) => isPlace(hex) && entered.has(hex.at))) {
      game.gold += setting.BOUNTY_GP;
      const bounty = party.money(game, setting.BOUNTY_GP);
      this.say(`Mira puts ${nameOf(hex)} on her map, and earns ${bounty}.`, "find");
      await this.hearRumour();
      const { found, wanted } = score(world, game);
      if (!game.won && found >= wanted) {
        game.won = true;
        this.say("The map is complete! Wander on, or start again and beat your time.", "find");
      }
    }
  }

  /** Each place that is found tells of the nearest that is not yet on the map. */
  async hearRumour(learns = "hears of") {
    const { game, world } = this;
    const { hex: here, layout } = game.trip;
    const heard = new Set(game.atlas.map.hexes.filter(isPlace).map((hex) => hex.at));
    let nearest;
    for (const hex of unfound(world, game).filter(({ at }) => !heard.has(at))) {
      const steps = await call("Coord.distance", { self: here.at, other: hex.at, layout });
      if (!nearest || steps < nearest.steps) nearest = { ...hex, steps };
    }
    if (!nearest) return;
    game.atlas = await call("Atlas.tell", { self: game.atlas, places: [nearest.at], world });
    const far = nearest.steps === 1 ? "next door" : `${nearest.steps} hexes away`;
    this.say(`She ${learns} ${nameOf(nearest)}, ${far}, and marks it.`);
  }

  /** The GM is asked twice: when something is met, and again after the player's roll. */
  async runEncounter() {
    const { game } = this;
    const { about, events } = game.request;
    if (!game.meeting) {
      const rows = encountersIn(game, about.hex).filter(({ text }) => text !== game.lastMet);
      const [face] = await this.throwDice({ purpose: "meeting", sides: rows.length });
      const row = rows[face - 1];
      const lastWatch = about.hour >= 24;
      const costsTheDay = about.travelling && !lastWatch && !setting.isSettlement(about.hex);
      game.meeting = { ...row, costsTheDay };
      game.lastMet = row.text;
      return this.say(row.text);
    }
    const passed = events.findLast((event) => event.type === "Rolled").success;
    const { text, food = 0, gold = 0, exhaustion = 0 } = game.meeting[passed ? "pass" : "fail"];
    game.meeting = null;
    this.say(text + this.pay(gold), "outcome");
    const days = Math.min(food, party.roomForFood(game));
    if (days < food) this.say("Her pack is too full to take it all.");
    await this.respond({ choice: party.effectOf(game, days, exhaustion) });
  }
}
