import { isPassing } from "../api/client.js";
import { drafts } from "../state/drafts.js";
import { randomId } from "../state/random.js";

/** Runs what a visitor asks for, once: not again while it is under way, and under the same key after a lost reply, even after a reload. */
export class Actions {
  /** @type {Set<string>} */
  #underWay = new Set();
  /** @type {{name: string, message: string, inPlace: boolean} | undefined} */
  failure;

  /** @param {() => void} changed @param {AbortSignal} signal says that the view has been left, though it may still be on the screen */
  constructor(changed, signal) {
    this.signal = signal;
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
      if (event.detail > 1 || this.signal.aborted || this.#underWay.has(name)) {
        return;
      }
      const key = drafts.get(`key ${name}`) ?? randomId();
      drafts.set(`key ${name}`, key);
      this.#underWay.add(name);
      this.dismiss();
      try {
        await work(key, event);
        drafts.set(`key ${name}`, undefined);
      } catch (/** @type {Json} */ error) {
        const advice = isPassing(error) ? " It is safe to try again." : "";
        this.failure = { name, message: error.message + advice, inPlace };
        if (!advice) {
          drafts.set(`key ${name}`, undefined);
        }
      } finally {
        this.#underWay.delete(name);
        this.changed();
      }
    };
  }
}
