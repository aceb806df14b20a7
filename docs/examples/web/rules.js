// The sets of rules that a game can be played by, as the JSON of a `Rules`.

// `open` is what the player knows, and `hidden` the house rules that only the GM applies.
const RULE_SETS = {
  standard: {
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
  },
};

/** Older saves name no rules. */
const setOf = (game) => RULE_SETS[game.rules ?? "standard"];

/** The rules for plans and odds. */
export const openRules = (game) => setOf(game).open;

export function allRules(game) {
  const { open, hidden } = setOf(game);
  return { ...open, house: [...open.house, ...hidden] };
}
