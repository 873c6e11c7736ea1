import { isPassing } from "../api/client.js";
import { randomId } from "../state/random.js";

/** The idempotency key of each action whose outcome is not known. They outlast the view. @type {Map<string, string>} */
const keys = new Map();

/** Runs what a visitor asks for, once: not again while it is under way, and under the same key after a lost reply. */
export class Actions {
  /** @type {Set<string>} */
  #underWay = new Set();
  /** @type {{name: string, message: string, inPlace: boolean} | undefined} */
  failure;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {string} name */
  isUnderWay(name) {
    return this.#underWay.has(name);
  }

  /** @param {string} name */
  failureOf(name) {
    return this.failure?.name === name ? this.failure.message : undefined;
  }

  dismiss() {
    this.failure = undefined;
    this.changed();
  }

  /**
   * @param {string} name tells the action from every other that could be asked for
   * @param {(key: string, event: Json) => unknown} work
   * @param {{inPlace?: boolean}} [options] `inPlace` if the view shows its failure, rather than the frame
   * @returns {(event: Json) => Promise<void>}
   */
  handler(name, work, { inPlace = false } = {}) {
    return async (event) => {
      event.preventDefault();
      if (event.detail > 1 || this.#underWay.has(name)) {
        return;
      }
      const key = keys.get(name) ?? randomId();
      keys.set(name, key);
      this.#underWay.add(name);
      this.dismiss();
      try {
        await work(key, event);
        keys.delete(name);
      } catch (/** @type {Json} */ error) {
        const advice = isPassing(error) ? " It is safe to try again." : "";
        this.failure = { name, message: error.message + advice, inPlace };
        if (!advice) {
          keys.delete(name);
        }
      } finally {
        this.#underWay.delete(name);
        this.changed();
      }
    };
  }
}
