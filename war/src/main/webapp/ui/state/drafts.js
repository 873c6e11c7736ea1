const KEY = "mortise-drafts";

/** @type {{owner?: string, values: Record<string, Json>}} */
let kept = JSON.parse(sessionStorage.getItem(KEY) ?? '{"values": {}}');

/** What one person has typed in this tab. It outlasts other views, a reload and an expired token, but not signing out. */
export const drafts = {
  /** @param {string} owner */
  belongTo(owner) {
    if (kept.owner !== owner) {
      this.clear();
      kept.owner = owner;
    }
  },

  /** @param {string} name */
  get: (name) => kept.values[name],

  /** @param {string} name @param {Json} value is undefined to drop it */
  set(name, value) {
    kept.values[name] = value;
    try {
      sessionStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      sessionStorage.removeItem(KEY); // it is too large, so it lasts only until a reload, and an older copy must not come back then
    }
  },

  clear() {
    kept = { values: {} };
    sessionStorage.removeItem(KEY);
  },
};
