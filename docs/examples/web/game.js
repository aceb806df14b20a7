// The GM. A move changes a copy of the game, so a refused move changes nothing and undo is the
// copy before. A game is plain data:
//   state, dice, request   the GM's side of the last reply
//   trip, asked            the players' side: their expedition, and the request open to them
//   atlas, gold, haven     what they know and own, and the last settlement that they were in
//   rules                  the name of its set of rules
//   heading                the way chosen overnight, until the new day asks for it
//   meeting, lastMet       the encounter under way, and the text of the latest
//   won                    whether every place has been found
//   news                   the lines that the last move added to the log

import { call, send } from "./host.js";
import { homeIn, isPlace, placesFrom } from "./places.js";
import { refusedAs } from "./problems.js";
import { allRules } from "./rules.js";
import * as setting from "./setting.js";
import { DICE, count, nameOf, plainDice } from "./wording.js";

const { MIRA, PACK_DAYS, FOOD_GP } = setting;

// The true map may bar a way that looks open, and the library's reason can name a secret.
const noWayThrough = refusedAs("Mira finds no way through there. Go another way.");

export const exhaustion = ({ trip }) => trip.party.units[0].exhaustion ?? 0;
export const isEvening = (game) => !game.request;
export const dayOf = (game) => game.trip.day + (isEvening(game) ? 0 : 1);
export const isPartway = ({ trip }) => trip.position.includes("/");
export const isFree = (game) =>
  game.trip.status !== "collapsed" && (isEvening(game) || game.asked?.purpose === "heading");
export const atMarket = (game) =>
  !game.trip.lost &&
  !isPartway(game) &&
  (setting.isSettlement(game.trip.hex) || game.trip.hex.at === game.haven);
export const foodOnSale = ({ gold, trip }) =>
  Math.max(0, Math.min(PACK_DAYS - trip.provision_days, Math.floor(gold / FOOD_GP)));

/** The hexes that are still to be walked, from the one where the party believes it is. */
export function wayAhead({ trip }) {
  const [steps, per = 1] = trip.position.split("/");
  return trip.route.slice(Math.ceil(steps / per)).map((hex) => hex.at);
}

export function unfound(world, { atlas, haven }) {
  const visited = new Set(atlas.visited);
  return placesFrom(world, haven).filter((hex) => !visited.has(hex.at));
}

export async function newGame(world, seed, rules = "standard") {
  const home = homeIn(world);
  const { gold, food } = setting.START;
  const game = { rules, dice: { seed }, atlas: {}, gold, haven: home.at, news: [] };
  const turn = new Turn(world, game);
  await turn.standAt(home.at, 0, food);
  const goal = unfound(world, game).length
    ? "Each place she finds pays a bounty."
    : "There are no places to find here, so she wanders as she likes.";
  turn.say(`Mira comes to ${nameOf(home)} with a blank map. ${goal}`);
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
    if (!isEvening(game)) return this.respond({ choice: route }).catch(noWayThrough);
    // A party with a way ahead is not asked for a heading, unless it is lost.
    if (game.trip.lost || (wayAhead(game).length === 1 && !isPartway(game))) game.heading = route;
    else await this.command({ type: "Change", route }).catch(noWayThrough);
    await this.beginDay();
  }

  async walkOn() {
    const ahead = wayAhead(this.game);
    await (ahead.length > 1 ? this.go(ahead) : this.beginDay());
  }

  async camp() {
    await this.respond({ choice: "camp" });
  }

  /** Answer a house rule's question with one of its options. */
  async choose(choice) {
    await this.respond({ choice });
  }

  async rest() {
    await this.beginDay(true);
  }

  async roll(faces) {
    await this.respond({ faces: faces ?? (await this.throwDice(this.game.asked)) });
  }

  async buy() {
    const days = foodOnSale(this.game);
    await this.command({ type: "Change", resupply: days });
    this.game.gold -= days * FOOD_GP;
    const stock = count(this.game.trip.provision_days, "day");
    this.say(`Mira buys ${count(days, "day")} of food for ${days * FOOD_GP} gp, and has ${stock}.`);
  }

  async attempt() {
    const { skill, dc } = this.game.meeting;
    const modifier = setting.SKILLS[skill];
    await this.respond({ choice: { type: "Roll", purpose: skill, who: MIRA.name, modifier, dc } });
  }

  async avoid() {
    const { costsTheDay } = this.game.meeting;
    this.game.meeting = null;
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
    const trip = { party: { units: [MIRA] }, route, rules: allRules(this.game), exploring: true };
    const state = await call("Expedition", { ...trip, day, provision_days: food });
    await this.command({ type: "Look", state });
  }

  async beginDay(resting = false) {
    const { game } = this;
    if (game.trip.status === "halted") await this.command({ type: "Change", resume: true });
    game.state = await call("Expedition.trimmed", { self: game.state });
    await this.command({ type: "BeginDay", resting, ...this.rolling() });
  }

  async respond(answer) {
    await this.command({ type: "Respond", id: this.game.request.id, ...answer, ...this.rolling() });
  }

  rolling() {
    const { world, game } = this;
    return { world, dice: game.dice, auto: ["secret", "weather"], defaults: ["drift"] };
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
    Object.assign(game, { trip: players.view.expedition, asked: players.view.request });
    this.tell(players);
    await this.chart();
    if (game.request?.purpose === "after_encounter") await this.runEncounter();
    else if (game.request?.purpose === "heading") await this.steer();
    if (isEvening(game)) game.heading = null;
  }

  /**
   * Answer for the player if they have chosen already, or if the day's travel is used up. The day
   * then ends, so that they see night fall, and can buy food, before they choose tomorrow's way.
   */
  async steer() {
    const { heading, asked } = this.game;
    this.game.heading = null;
    if (heading) await this.respond({ choice: heading }).catch(noWayThrough);
    else if (/\btomorrow\b/.test(asked.prompt)) await this.camp();
  }

  tell({ text, events, view }) {
    const lines = text ? text.split("\n").map((line) => line.trim()) : [];
    // The last line of a paused day says what it waits for, which the panel shows.
    if (view.waiting_for) lines.pop();
    if (events[0]?.type === "Dawn") this.say(lines.shift(), "day");
    for (const line of lines) this.say(plainDice(line), DICE.test(line) ? "roll" : "rules");
  }

  async chart() {
    const { game, world } = this;
    const before = game.atlas.visited && new Set(game.atlas.visited);
    game.atlas = await call("Atlas.learn", { self: game.atlas, step: game.state, world });
    if (atMarket(game)) game.haven = game.trip.hex.at;
    const entered = new Set(before ? game.atlas.visited.filter((at) => !before.has(at)) : []);
    for (const hex of game.atlas.map.hexes.filter((hex) => isPlace(hex) && entered.has(hex.at))) {
      game.gold += setting.BOUNTY_GP;
      this.say(`Mira puts ${nameOf(hex)} on her map, and earns ${setting.BOUNTY_GP} gp.`, "find");
      await this.hearRumour();
      if (!game.won && !unfound(world, game).length) {
        game.won = true;
        this.say("The map is complete! Wander on, or start again and beat your time.", "find");
      }
    }
  }

  /** Each place that is found tells of the nearest that is not yet on the map. */
  async hearRumour() {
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
    this.say(`She hears of ${nameOf(nearest)}, ${far}, and marks it.`);
  }

  /** The GM is asked twice: when something is met, and again after the player's roll. */
  async runEncounter() {
    const { game } = this;
    const { about, events } = game.request;
    if (!game.meeting) {
      const rows = setting.encountersIn(about.hex).filter(({ text }) => text !== game.lastMet);
      const [face] = await this.throwDice({ purpose: "meeting", sides: rows.length });
      const row = rows[face - 1];
      game.meeting = { ...row, costsTheDay: about.travelling && !setting.isSettlement(about.hex) };
      game.lastMet = row.text;
      return this.say(row.text);
    }
    const passed = events.findLast((event) => event.type === "Rolled").success;
    const { text, food = 0, gold = 0, exhaustion = 0 } = game.meeting[passed ? "pass" : "fail"];
    const paid = Math.max(gold, -game.gold);
    game.gold += paid;
    game.meeting = null;
    const purse = paid ? ` Mira ${paid > 0 ? "gains" : "loses"} ${Math.abs(paid)} gp.` : "";
    this.say(text + purse, "outcome");
    const provisions = Math.min(food, PACK_DAYS - game.trip.provision_days);
    if (provisions < food) this.say("Her pack is too full to take it all.");
    const choice = { type: "Effect", provisions, exhaustion: { [MIRA.name]: exhaustion } };
    await this.respond({ choice });
  }
}
