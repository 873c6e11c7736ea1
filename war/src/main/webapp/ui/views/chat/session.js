import { get, url } from "../../api/client.js";
import { pause } from "../../api/polling.js";
import { follow, loadRun, refresh } from "../../run/follow.js";
import { drafts } from "../../state/drafts.js";
import { outbox } from "../../state/outbox.js";
import { randomId } from "../../state/random.js";

/** @typedef {import("../../run/model.js").RunModel} RunModel */

const RUNS_AT_ONCE = 15;

/** The runs of the session that the chat shows, oldest first, kept up to date. */
export class Session {
  /** @type {RunModel[]} */
  runs = [];
  /** Where its earlier runs begin. @type {string | null | undefined} */
  earlier;
  /** The keys of the messages that have become runs here. @type {Set<string>} */
  delivered = new Set();
  /** @type {Map<string, import("../../state/outbox.js").Events>} */
  #streams = new Map();

  /** @param {Page} page @param {string} agent */
  constructor(page, agent) {
    this.page = page;
    this.agent = agent;
    this.id = page.query.get("session") ?? "";
    /** Set if an admin reads somebody else's. */
    this.owner = page.query.get("user") ?? "";
    outbox.changed = page.redraw;
    outbox.accepted = this.#accept.bind(this);
  }

  /** The run that has its turn. */
  get live() {
    return this.runs.find((model) => !model.ended);
  }

  /** Changes when the list of sessions would show this one otherwise. */
  get standing() {
    return [this.runs.length, this.runs.at(-1)?.run.status, Boolean(this.runs[0]?.run.input)].join();
  }

  /** @returns {string} */
  get draft() {
    return drafts.get(`message ${this.agent} ${this.id}`) ?? "";
  }

  set draft(text) {
    drafts.set(`message ${this.agent} ${this.id}`, text || undefined);
    this.page.redraw();
  }

  /** A new session is named here, so that a second message joins it even before the first has arrived. */
  send() {
    const input = this.draft;
    if (input.trim()) {
      this.draft = "";
      this.id ||= randomId();
      history.replaceState(null, "", url`#/chat/${this.agent}?session=${this.id}`);
      outbox.add(this.agent, this.id, input);
    }
  }

  /** Takes in what has happened elsewhere, such as in another tab. */
  async update() {
    if (this.id && !outbox.messages.some((message) => message.sessionId === this.id && !message.refusal && this.runs.length)) {
      const next = await this.#load("");
      this.earlier = this.earlier === undefined ? next : this.earlier;
    }
  }

  async loadEarlier() {
    this.earlier = await this.#load(url`&cursor=${this.earlier ?? ""}`);
  }

  /** One at a time, since the others wait behind it and a browser has few connections. */
  async followRuns() {
    for (;;) {
      const model = this.live;
      if (model) {
        await follow(model, this.page, this.#streams.get(model.id));
        this.#streams.delete(model.id);
      } else {
        await pause(50, this.page.signal);
      }
    }
  }

  /** @param {string} cursor @returns {Promise<string | null>} */
  async #load(cursor) {
    const { signal, me } = this.page;
    const { runs, next } = await get(url`runs?sessionId=${this.id}&user=${this.owner || me.name}&limit=${RUNS_AT_ONCE}` + cursor, signal);
    const loaded = await Promise.all(runs.map(async (/** @type {Json} */ run) => {
      const known = this.runs.find((model) => model.id === run.id);
      if (known && (known.run.status !== run.status || known.run.endedAt !== run.endedAt)) {
        await refresh(known, signal);
      }
      return known ?? loadRun(run.id, signal);
    }));
    loaded.forEach((model) => this.#add(model));
    this.page.redraw();
    return next;
  }

  /** @param {Outgoing} message @param {string} runId @param {import("../../state/outbox.js").Events} events @param {() => void} hangUp */
  async #accept(message, runId, events, hangUp) {
    const { signal } = this.page;
    if (signal.aborted || message.sessionId !== this.id) {
      return false;
    }
    const model = await loadRun(runId, signal);
    const added = this.#add(model);
    this.delivered.add(message.key);
    this.page.redraw();
    if (added && this.live === model) {
      this.#streams.set(runId, events);
      signal.addEventListener("abort", hangUp);
      return true;
    }
    return false;
  }

  /** @param {RunModel} model */
  #add(model) {
    const isNew = this.runs.every(({ id }) => id !== model.id);
    if (isNew) {
      this.runs = [...this.runs, model].sort((a, b) => Date.parse(a.run.createdAt) - Date.parse(b.run.createdAt));
    }
    return isNew;
  }
}
