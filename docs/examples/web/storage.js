// Keeping a campaign: `{ world, log, games }`, where the last game is now and the rest are for undo.

import { checksum } from "./checksum.js";
import { seedFrom } from "./seed.js";

const KEY = "hexjourney-web-1";

export function pack(campaign) {
  const text = JSON.stringify(campaign);
  return `{"checksum":${checksum(text)},"campaign":${text}}`;
}

export function unpack(text) {
  const { checksum: sum, campaign } = JSON.parse(text);
  if (!campaign) throw new Error("It is not a game from this page.");
  if (sum !== checksum(JSON.stringify(campaign))) throw new Error("Part of it has changed.");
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
