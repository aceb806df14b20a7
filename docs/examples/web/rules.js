// The games that the page can be played by, and what it must know of each.
//   title, blurb   how it is offered
//   open, hidden   the `Rules` that the player knows, as JSON or by the library's name for them,
//                  and the house rules that only the GM applies
//   units, marks   the party, and the marks that it starts with
//   rations        whether each carries their own food, as they do where they can find more
//   saves          the ability that each skill rolls under, where there are no DCs
//   watches        the watches, where the player chooses an action for each
//   tired          the count that stands for exhaustion
//   paces          the library's names for the paces, and the game's own
//   mice           whether the party is of mice, who have their own encounters and coins
//   enough         how many places win the game, where finding them all would take months
//   odds           the figures of a forecast that mean something in it

import { call } from "./host.js";
import { MIRA } from "./setting.js";

const ALL_ODDS = ["days_lost", "encounters", "hungry", "collapse"];
const THREE_SAVES = {
  athletics: "strength save", stealth: "dexterity save", persuasion: "will save", survival: "will save",
};
const pc = (name, modifiers) => ({ name, role: "pc", level: 1, modifiers });

export const GAMES = {
  standard: {
    title: "Standard rules",
    blurb: "Two hexes a day, with storms, hunger and going astray. Start here.",
    open: {
      sight: 1,
      encounter_threshold: 19,
      house: [
        { type: "house.Weather" },
        { type: "house.Exhaustion" },
        { type: "house.Ground", pace: { mountains: "1/2", swamp: "1/2" }, unless: ["road", "trail"] },
      ],
    },
    hidden: [{ type: "house.RolledDrift", sides: 10 }],
    units: [MIRA],
    odds: ALL_ODDS,
  },
  fifth_edition: {
    title: "Fifth edition",
    blurb: "Choose a pace, and how many hours to force the march.",
    open: "fifth_edition",
    units: [{ ...MIRA, modifiers: { constitution: 2 } }],
    paces: { careful: "slow", normal: "normal", fast: "fast" },
    odds: ALL_ODDS,
  },
  old_school: {
    title: "Old school",
    blurb: "Six days on the march and one of rest, with a d6 for every mishap.",
    open: "old_school",
    units: [pc(MIRA.name, { strength: 12, dexterity: 14, wisdom: 11, charisma: 10 })],
    marks: { days_until_rest: 6 },
    rations: true,
    saves: {
      athletics: "strength check", stealth: "dexterity check",
      persuasion: "charisma check", survival: "wisdom check",
    },
    odds: ["days_lost", "encounters", "hungry"],
  },
  mausritter: {
    title: "Mausritter",
    blurb: "Two mice travel, forage or rest in each of four watches.",
    open: "mausritter",
    units: [
      pc(MIRA.name, { strength: 9, dexterity: 12, will: 10 }),
      pc("Burdock", { strength: 11, dexterity: 8, will: 7 }),
    ],
    marks: { season: "autumn" },
    rations: true,
    saves: THREE_SAVES,
    watches: ["morning", "afternoon", "evening", "night"],
    tired: "Exhausted",
    mice: true,
    odds: ["encounters", "hungry"],
  },
  cairn: {
    title: "Cairn",
    blurb: "Slow going, three watches a day. Five places make a map.",
    open: "cairn",
    units: [pc(MIRA.name, { strength: 11, dexterity: 13, will: 10 })],
    marks: { season: "summer" },
    rations: true,
    saves: THREE_SAVES,
    watches: ["morning", "afternoon", "night"],
    tired: "Fatigue",
    enough: 5,
    odds: ["encounters", "hungry"],
  },
};

/** Older saves name no rules. */
export const nameOfRules = (game) => game.rules ?? "standard";
export const rulesOf = (game) => GAMES[nameOfRules(game)];

/** The rules for plans and odds. Mira sees the hexes next to her in every game. */
export async function openRules(game) {
  const { open } = rulesOf(game);
  return typeof open === "string" ? { ...(await call("games.by_name", { name: open })), sight: 1 } : open;
}

export async function allRules(game) {
  const open = await openRules(game);
  return { ...open, house: [...open.house, ...(rulesOf(game).hidden ?? [])] };
}
