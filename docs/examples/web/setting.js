// What is this game's own: the traveller, the prices and the encounters.

export const SKILLS = { survival: 2, athletics: 3, persuasion: 2, stealth: 4 };
export const MIRA = { name: "Mira", role: "pc", level: 3, survival: SKILLS.survival };
export const START = { food: 7, gold: 6 };
export const PACK_DAYS = 10;
export const FOOD_GP = 2;
export const BOUNTY_GP = 8;
export const RESCUE_DAYS = 7;

const SETTLEMENTS = `thorp thorpe hamlet village settlement town borough township city capital
  metropolis inn tavern port harbor harbour keep fort outpost castle`.split(/\s+/);

export const terrainOf = (hex) => hex.terrain?.name ?? hex.terrain;
export const isSettlement = (hex) =>
  SETTLEMENTS.includes(hex.site?.toLowerCase()) || terrainOf(hex) === "urban";
const canWalkOn = (terrain) => terrain && !["ocean", "sky"].includes(terrain.name ?? terrain);
/** A secret hex must look like land too, or Mira will not set out for it. */
export const isLand = (hex) => canWalkOn(hex.terrain) && canWalkOn(hex.cover ?? hex.terrain);
export const isOpenLand = (hex) => isLand(hex) && !hex.secret;

// `pass` and `fail` may change the days of `food`, the `gold` and the levels of `exhaustion`.
export const ENCOUNTERS = [
  {
    where: ["settlement"],
    text: "A carter needs help with a load before the gates shut.",
    attempt: "Lend a hand", skill: "athletics", dc: 10,
    pass: { text: "He pays on the spot.", gold: 3 },
    fail: { text: "A cask bursts, and he keeps his money." },
  },
  {
    where: ["settlement"],
    text: "The taproom wants a tale of the wilds.",
    attempt: "Tell one", skill: "persuasion", dc: 12,
    pass: { text: "A hat goes round.", gold: 4 },
    fail: { text: "They have heard it, and Mira buys the round.", gold: -1 },
  },
  {
    where: ["grassland", "coastal", "hills", "desert"],
    text: "Three toll-takers with no lord's badge have seen Mira.",
    attempt: "Talk them round", skill: "persuasion", dc: 12,
    pass: { text: "They end by paying her for news of the road.", gold: 2 },
    fail: { text: "They name their toll.", gold: -4 },
  },
  {
    where: ["grassland", "hills"],
    text: "A shepherd's ewe is stuck at the foot of a gully.",
    attempt: "Climb down", skill: "athletics", dc: 11,
    pass: { text: "The shepherd pays in cheese.", food: 2 },
    fail: { text: "The ewe gets out by herself. Mira takes longer.", exhaustion: 1 },
  },
  {
    where: ["coastal"],
    text: "A wreck lies on the sands, and the tide is turning.",
    attempt: "Wade out", skill: "athletics", dc: 13,
    pass: { text: "The captain's box is still aboard.", gold: 6 },
    fail: { text: "The sea gets into her pack.", food: -2 },
  },
  {
    where: ["forest", "hills", "arctic"],
    text: "Wolves are casting about for a scent.",
    attempt: "Slip past", skill: "stealth", dc: 13,
    pass: { text: "She gets by, and finds the kill that they left.", food: 1 },
    fail: { text: "She throws them her meat, and runs.", food: -2 },
  },
  {
    where: ["forest", "mountains"],
    text: "A bear sleeps across the remains of someone's camp.",
    attempt: "Creep in", skill: "stealth", dc: 15,
    pass: { text: "The bear had no use for the purse.", gold: 7 },
    fail: { text: "It was not asleep.", exhaustion: 2 },
  },
  {
    where: ["swamp"],
    text: "Pale lights hang over the water, where something glints.",
    attempt: "Find firm ground", skill: "survival", dc: 13,
    pass: { text: "It is a drowned pedlar's silver.", gold: 6 },
    fail: { text: "She sinks to the chest.", food: -1, exhaustion: 1 },
  },
  {
    where: ["mountains", "underdark", "desert"],
    text: "A fall of rock has laid bare an old cache, high on a ledge.",
    attempt: "Climb to it", skill: "athletics", dc: 14,
    pass: { text: "The jars are still sealed.", food: 2, gold: 3 },
    fail: { text: "The ledge comes down with her.", exhaustion: 1 },
  },
  {
    where: ["wilds"],
    text: "Fresh tracks of game lead off into cover.",
    attempt: "Hunt", skill: "survival", dc: 12,
    pass: { text: "A clean shot.", food: 3 },
    fail: { text: "A long chase, for nothing.", exhaustion: 1 },
  },
  {
    where: ["wilds"],
    text: "A pilgrim has lost the way, and will pay to be set right.",
    attempt: "Read the land", skill: "survival", dc: 11,
    pass: { text: "She points out the path.", gold: 3 },
    fail: { text: "They puzzle over it together, through a whole meal.", food: -1 },
  },
];

export function encountersIn(hex) {
  const here = isSettlement(hex) ? ["settlement"] : ["wilds", terrainOf(hex)];
  return ENCOUNTERS.filter(({ where }) => where.some((it) => here.includes(it)));
}
