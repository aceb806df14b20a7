// The seed of a game's dice. The library takes only a whole number, written as text.

import { checksum } from "./checksum.js";

/** Any text gives a seed, and always the same one. */
export const seedFrom = (text) => (/^-?\d{1,70}$/.test(text) ? text : String(checksum(text)));

/** A random seed, unless the address asks for a game that can be repeated, as `?seed=7` does. */
export function newSeed() {
  const asked = new URLSearchParams(location.search).get("seed");
  return seedFrom(asked || crypto.getRandomValues(new Uint32Array(2)).join(""));
}
