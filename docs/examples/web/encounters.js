// What the party meets, and what the GM says where a game leaves the telling to them.

import { rulesOf } from "./rules.js";
import { isSettlement, terrainOf } from "./setting.js";

// `pass` and `fail` may change the days of `food`, the `gold` and the levels of `exhaustion`.
const ENCOUNTERS = [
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

const FOR_MICE = [
  {
    where: ["settlement"],
    text: "A miller needs a hazelnut rolled up to the loft.",
    attempt: "Lend a paw", skill: "athletics",
    pass: { text: "She pays on the spot.", gold: 3 },
    fail: { text: "It rolls back down, and through her door." },
  },
  {
    where: ["settlement"],
    text: "The burrow's young want a tale of the open sky.",
    attempt: "Tell one", skill: "persuasion",
    pass: { text: "An acorn cup goes round.", gold: 4 },
    fail: { text: "Nobody sleeps that night, and Mira pays for the candles.", gold: -1 },
  },
  {
    where: ["wilds"],
    text: "A cat dozes beside a dropped crust.",
    attempt: "Creep up", skill: "stealth",
    pass: { text: "Not a whisker stirs.", food: 2 },
    fail: { text: "One eye opens. It is a long run.", exhaustion: 1 },
  },
  {
    where: ["wilds"],
    text: "Rats have strung a bootlace across the way, and want a toll.",
    attempt: "Face them down", skill: "persuasion",
    pass: { text: "They flee, and leave their takings.", gold: 4 },
    fail: { text: "The toll doubles.", gold: -4 },
  },
  {
    where: ["wilds"],
    text: "Something shines in a magpie's empty nest.",
    attempt: "Climb to it", skill: "athletics",
    pass: { text: "It is a mouse's purse.", gold: 6 },
    fail: { text: "The magpie comes home, and is bought off with cheese.", food: -1 },
  },
];

export function encountersIn(game, hex) {
  const here = isSettlement(hex) ? ["settlement"] : ["wilds", terrainOf(hex)];
  const rows = rulesOf(game).mice ? FOR_MICE : ENCOUNTERS;
  return rows.filter(({ where }) => where.some((it) => here.includes(it)));
}

// Mausritter's omen, and the faces of Cairn's event die after the first, which is an encounter.
const OMENS = [
  "The birds fall silent, and a wide shadow slides over the mice.",
  "An owl's pellet lies in the way, with a tiny buckle in it.",
  "There is a smell of stoat on the wind.",
];
const EVENTS = {
  2: { texts: ["Someone has passed this way, and not long ago.", "A horn sounds, far off."] },
  3: { texts: ["The wind turns.", "The ground is soft here, and smells of iron."] },
  4: { texts: ["A seam of the purse gives way.", "A buckle breaks, and a coin must serve."], gold: -1 },
  5: { texts: ["The hours drag.", "The midges give Mira no peace."] },
  6: { texts: ["Old coins lie under a root.", "Someone has dropped a ring."], gold: 2 },
};

/** What the GM makes of one of their own events, if anything. The wordings take turns. */
export function happening(game, { type, topic, roll, total }) {
  const omen = type === "Note" && topic === "Omen" && { texts: OMENS };
  const row = omen || (type === "Rolled" && roll.purpose === "event" && EVENTS[total]);
  return row && { ...row, text: row.texts[(game.trip.day + game.watches) % row.texts.length] };
}
