// What is this game's own: the traveller, the prices and the lie of the land.

export const SKILLS = { survival: 2, athletics: 3, persuasion: 2, stealth: 4 };
export const MIRA = { name: "Mira", role: "pc", level: 3, survival: SKILLS.survival };
export const START = { food: 7, gold: 6 };
export const PACK_DAYS = 10;
export const FOOD_GP = 2;
export const BOUNTY_GP = 8;
export const RESCUE_DAYS = 7;
// Conditions have no limit in the library, which leaves their cost to the game's inventory.
export const MOST_CONDITIONS = 6;

const SETTLEMENTS = `thorp thorpe hamlet village settlement town borough township city capital
  metropolis inn tavern port harbor harbour keep fort outpost castle`.split(/\s+/);

export const terrainOf = (hex) => hex.terrain?.name ?? hex.terrain;
export const isSettlement = (hex) =>
  SETTLEMENTS.includes(hex.site?.toLowerCase()) || terrainOf(hex) === "urban";
const canWalkOn = (terrain) => terrain && !["ocean", "sky"].includes(terrain.name ?? terrain);
/** A secret hex must look like land too, or Mira will not set out for it. */
export const isLand = (hex) => canWalkOn(hex.terrain) && canWalkOn(hex.cover ?? hex.terrain);
export const isOpenLand = (hex) => isLand(hex) && !hex.secret;
