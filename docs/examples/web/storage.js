// Keeping a campaign: `{ world, log, games }`, where the last game is now and the rest are for undo.
// It also has `untouched` until the first move.

import { checksum } from "./checksum.js";
import { Problem } from "./problems.js";
import { seedFrom } from "./seed.js";

const KEY = "hexjourney-web-1";

export function pack(campaign) {
  const text = JSON.stringify(campaign);
  return `{"checksum":${checksum(text)},"campaign":${text}}`;
}

function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    if (text.startsWith('{"checksum"')) throw new Problem("Part of it is missing.");
    return {};
  }
}

export function unpack(text) {
  const { checksum: sum, campaign } = parse(text);
  if (!campaign?.games) throw new Problem("It is not a game that was saved from this page.");
  if (sum !== checksum(JSON.stringify(campaign))) throw new Problem("Part of it has changed.");
  // Older pages saved a fraction as the seed, with which no die can be rolled.
  for (const { dice } of campaign.games) dice.seed = seedFrom(dice.seed);
  return campaign;
}

/** The text that was last kept. A browser that forbids storage has none, and `keep` says so. */
export function kept() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Keep as much as there is room for. Gives a warning if that is not everything. */
export function keep(campaign) {
  const attempts = [
    [campaign, ""],
    [
      { ...campaign, games: campaign.games.slice(-1) },
      "This browser's storage is nearly full. The game is saved, but undo will not survive a reload.",
    ],
  ];
  for (const [part, warning] of attempts) {
    try {
      localStorage.setItem(KEY, pack(part));
      return { saved: true, warning };
    } catch {
      // Try with less.
    }
  }
  const warning = "This browser's storage is full or turned off, so the game is not being saved.";
  return { saved: false, warning };
}

export function whenAnotherTabPlays(listener) {
  addEventListener("storage", ({ key, newValue }) => key === KEY && newValue && listener(newValue));
}

export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
