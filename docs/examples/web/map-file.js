// Reading a map from a file, and telling the player how that went.

import { call } from "./host.js";
import { homeIn, placesFrom } from "./places.js";
import { Problem } from "./problems.js";
import { count, nameOf } from "./wording.js";

// The readers' messages give advice on Python too, such as "Pass default=" or "Use read_csv".
const FOR_PROGRAMMERS = /\w=|[a-z]_[a-z]|[a-z]{2}\.[a-z]{4}|[{}]|^Pass |\bNUL\b/;

function forPlayers(message) {
  // Python's own account of a fault is given in brackets.
  const sentences = message.replace(/ \((?:[^()]|\([^()]*\))*\)/g, "").split(/(?<=[.?]) (?=[A-Z])/);
  return sentences.filter((sentence) => !FOR_PROGRAMMERS.test(sentence)).join(" ");
}

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Problem("The file could not be opened."));
    reader.readAsDataURL(blob);
  });
}

/** A map from a file's bytes, in any format that the library reads. */
export async function readMap(blob) {
  const data = { base64: await base64Of(blob) };
  const world = await call("formats.read_map", { data }).catch((error) => {
    if (!error.fromLibrary) throw error;
    const reason = error.name === "FormatError" && forPlayers(error.message);
    throw new Problem(reason || "This is not a map that the game can read.");
  });
  if (!homeIn(world)) throw new Problem("This map has no two hexes of land to walk between.");
  return world;
}

export function summaryOf(world) {
  const home = homeIn(world);
  const places = placesFrom(world, home.at).filter((hex) => hex !== home).length;
  const goal = places
    ? `with ${count(places, "place")} to find`
    : "but there are no names or sites to find on foot, so she can only wander";
  return `${count(world.hexes.length, "hex", "hexes")}. Mira starts in ${nameOf(home)}, ${goal}.`;
}

/** What was not understood. The cases that a note quotes are left out, as they may be secrets. */
export function notesOn(world) {
  const notes = (world.notes ?? [])
    .filter((note) => !note.includes("no known terrain"))
    .map((note) => forPlayers(note.split(/ [\d,]+ in all\./)[0]));
  const blank = world.hexes.filter((hex) => !hex.terrain && !hex.secret).map((hex) => hex.at);
  if (blank.length) {
    const some = blank.slice(0, 8).join(", ") + (blank.length > 8 ? ` and ${blank.length - 8} more` : "");
    notes.push(`Mira cannot enter hexes whose terrain the game does not know: ${some}.`);
  }
  return notes.filter(Boolean);
}
