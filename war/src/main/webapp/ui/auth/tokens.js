const KEY = "mortise-tokens";

/** @typedef {{access: string, refresh?: string, id?: string}} Tokens */

/** They live in this tab alone. A pasted token is an access token with no others. */
export const tokens = {
  /** @returns {Tokens | null} */
  get: () => JSON.parse(sessionStorage.getItem(KEY) ?? "null"),
  /** @param {Tokens} held */
  set: (held) => sessionStorage.setItem(KEY, JSON.stringify(held)),
  clear: () => sessionStorage.removeItem(KEY),
};
