import { lostConnection } from "../api/client.js";
import { stream } from "../api/events.js";
import { pause } from "../api/polling.js";
import { drafts } from "./drafts.js";
import { randomId } from "./random.js";

const REMEMBERED = 20;

/**
 * Sends messages in the order that they were typed, whichever view is open. Each is sent under one idempotency key until the server
 * has answered, so a lost reply never starts a second run.
 */
class Outbox {
  /** Is offered the rest of each new run's events, and says whether it takes them. @type {(message: Outgoing, runId: string, opened: import("../run/follow.js").OpenStream) => Promise<boolean>} */
  accepted = async () => false;
  changed = () => {};
  #sending = false;

  /** @returns {Outgoing[]} */
  get messages() {
    return drafts.get("outbox") ?? [];
  }

  /** @param {string} agent @param {string} sessionId @param {string} input @param {StoredFile[]} files */
  add(agent, sessionId, input, files) {
    this.#store([...this.messages, { key: randomId(), agent, sessionId, input, files }]);
    this.send();
  }

  /** Under the same key. @param {Outgoing} message */
  sendAgain(message) {
    this.#replace({ ...message, refusal: undefined });
    this.send();
  }

  /** @param {Outgoing} message */
  drop({ key }) {
    this.#store(this.messages.filter((message) => message.key !== key));
  }

  /** The server shows no input until its hooks have passed it, which they do only when the run has its turn. @param {string} runId */
  inputOf(runId) {
    return this.#sent().find((message) => message.runId === runId)?.input;
  }

  /** @param {string} sessionId */
  forget(sessionId) {
    drafts.set("sent", this.#sent().filter((message) => message.sessionId !== sessionId));
  }

  async send() {
    if (this.#sending) {
      return;
    }
    this.#sending = true;
    try {
      for (let next = this.#next(); next; next = this.#next()) {
        try {
          await this.#deliver(next);
        } catch (/** @type {Json} */ error) {
          if (error.status === 401) {
            return;
          } else if ([0, 502, 503, 504].includes(error.status)) {
            await pause(1500);
          } else {
            this.#replace({ ...next, refusal: error.message, inDoubt: error.status >= 500 });
          }
        }
      }
    } finally {
      this.#sending = false;
    }
  }

  /** @param {Outgoing} message */
  async #deliver(message) {
    const { key, agent, sessionId, input, files } = message;
    const parts = files.length ? [input, ...files.map(({ id }) => ({ type: "file", id }))].filter(Boolean) : input;
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    const events = stream("runs", { method: "POST", key, signal: connection.signal, body: { agent, sessionId, input: parts, ifBusy: "continue" } });
    const { value: started } = await events.next();
    if (!started) {
      throw lostConnection();
    }
    drafts.set("sent", [...this.#sent(), { runId: started.data.runId, sessionId, input }].slice(-REMEMBERED));
    if (!(await this.accepted(message, started.data.runId, { events, hangUp }).catch(() => false))) {
      hangUp();
    }
    this.drop(message);
  }

  /** @param {Outgoing} changed */
  #replace(changed) {
    this.#store(this.messages.map((message) => (message.key === changed.key ? changed : message)));
  }

  #next() {
    return this.messages.find((message) => !message.refusal);
  }

  /** @returns {{runId: string, sessionId: string, input: string}[]} */
  #sent() {
    return drafts.get("sent") ?? [];
  }

  /** @param {Outgoing[]} messages */
  #store(messages) {
    drafts.set("outbox", messages);
    this.changed();
  }
}

export const outbox = new Outbox();
