// What the player is told when something goes wrong. Only a `Problem` is shown as it is, because
// the library's errors and the browser's are written for programmers.

/** An error whose message is written for the player. */
export class Problem extends Error {}

export function messageFor(error) {
  if (error.cause) console.warn(error.cause);
  if (error instanceof Problem) return error.message;
  console.error(error);
  return "Something went wrong, and the game is as it was. Try again, or reload the page.";
}

/** A handler for `catch` that puts our own words in place of an error from the library. */
export const refusedAs = (message) => (error) => {
  throw error.fromLibrary ? new Problem(message, { cause: error }) : error;
};
