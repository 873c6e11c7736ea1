import { get, pause, stream, unlessPassing, url } from "./api.js";

/** @type {Record<string, string>} */
const LIMITS = { provider: "its provider's limit", bulkhead: "its limit of concurrent calls", rate_limit: "its rate limit" };

/** A run's events, folded into a row for each step. */
export class Story {
  /** @type {Row[]} */
  rows = [];
  /** The agents that had a turn, in order, each with its frame. @type {{agent: string, step: string}[]} */
  turns = [];
  seq = 0;
  /** @type {Map<string, Row>} */
  #byStep = new Map();
  /** The stored event before the latest, where a step with no event for its start began. */
  #last = { seq: 0, time: 0 };

  /** @param {Json} run */
  constructor(run) {
    this.run = run;
  }

  /** @param {Json} event */
  add({ type, seq, data, time: stored }) {
    if (seq && seq <= this.seq) {
      return;
    }
    const time = stored ? Date.parse(stored) : Date.now();
    const row = this.#fold(type, data, time);
    if (row && data.changes) {
      row.details["State changes"] = data.changes;
    }
    if (seq) {
      this.seq = seq;
      this.#last = { seq, time };
    }
  }

  /** Reads the stored events, which have their true times. @param {AbortSignal} signal */
  async catchUp(signal) {
    const run = await get(url`runs/${this.run.id}`, signal);
    for (let more = true; more; ) {
      const page = await get(url`runs/${run.id}/events?after=${this.seq}`, signal);
      page.events.forEach((/** @type {Json} */ event) => this.add(event));
      more = page.next !== null;
    }
    this.run = run;
  }

  /** Follows the run to its end, through waits and restarts. @param {AbortSignal} signal @param {() => void} changed */
  async follow(signal, changed) {
    while (!this.run.endedAt) {
      try {
        if (this.run.status === "waiting") {
          await pause(700, signal);
        } else {
          for await (const event of stream(url`runs/${this.run.id}/events?after=${this.seq}`, signal)) {
            this.add(event);
            changed();
          }
        }
        await this.catchUp(signal);
        changed();
      } catch (error) {
        unlessPassing(error);
        await pause(2000, signal);
      }
    }
  }

  /** @param {string} type @param {Json} data @param {number} time @returns {Row | undefined} */
  #fold(type, data, time) {
    const step = (/** @type {Partial<Row>} */ fields) => Object.assign(this.#step(data, time), fields);
    const moment = (/** @type {Partial<Row>} */ fields) => Object.assign(this.#open(data, time), { end: time }, fields);
    switch (type) {
      case "step.started":
        return step({ attempt: data.attempt, end: undefined, text: "" });
      case "input.accepted": {
        const text = data.message.parts.map((/** @type {Json} */ part) => part.text ?? `[${part.name || part.mediaType}]`).join(" ");
        return Object.assign(this.#step({ step: "input" }, time), { kind: "input", title: "Input", text, end: time });
      }
      case "text.delta":
        return step({ kind: "model", title: "Model", text: this.#step(data, time).text.slice(0, data.offset) + data.text });
      case "text.reset":
        return step({ text: "" });
      case "progress":
        return step({ progress: data.text });
      case "call.retried":
        return step({ retries: [...this.#step(data, time).retries, data] });
      case "call.queued":
        return step({ queued: `${data.subject}, at ${LIMITS[data.limit] ?? "a limit"}` });
      case "step.isolated":
        return step({ progress: "The server crashed during this step more than once, so it runs apart from other such steps." });
      case "model.failed":
      case "model.generated":
        return step({ usage: [...this.#step(data, time).usage, data.usage] });
      case "model.completed": {
        const title = data.standIn ? "A hook, for the model" : `Model ${data.model}`;
        const row = step({ kind: "model", title, text: data.text, end: time });
        row.usage.push(data.usage);
        row.withheld = data.withheld;
        return Object.assign(row, { details: data.toolCalls.length ? { Calls: data.toolCalls } : {} });
      }
      case "tool.started":
        return step({ kind: "tool", title: data.tool, waiting: false, details: { Arguments: data.arguments } });
      case "tool.completed": {
        const row = step({ kind: "tool", title: data.tool, end: time, failed: data.error, progress: "" });
        row.details.Result = data.result;
        return row;
      }
      case "route.chosen":
        return step({ kind: "route", title: `Route: ${[data.kind, ...data.agents].join(" ")}`, end: time });
      case "state.changed":
        return step({ end: time });
      case "wait.opened": {
        step(data.tool ? { kind: "tool", title: data.tool, waiting: true, details: { Arguments: data.arguments } } : {});
        const row = moment({ kind: "wait", title: `Wait: ${data.kind}`, text: data.prompt, end: undefined });
        this.#byStep.set(`wait ${data.id}`, row);
        return row;
      }
      case "wait.answered":
        return Object.assign(this.#step({ step: `wait ${data.id}` }, time), { end: time, details: { Answer: data.answer, By: data.by } });
      case "wait.withdrawn":
        return Object.assign(this.#step({ step: `wait ${data.id}` }, time), { end: time, text: "Left behind by the fork" });
      case "turn.started":
      case "network.started":
        this.turns.push(data);
        return data.step.includes("/") ? moment({ kind: "turn", title: `${data.agent} begins` }) : undefined;
      case "turn.sent_back":
        return step({ kind: "turn", title: "Sent back", text: data.feedback, end: time });
      case "turn.completed":
        this.#deliver(data);
        return step({ kind: "turn", title: `${data.agent} answers`, text: data.text, end: time });
      case "note":
        return moment({ kind: "note", title: `Note: ${data.kind}`, details: { Data: data.data } });
      case "run.retried":
      case "run.forked":
        return moment({ kind: "note", title: type === "run.forked" ? "Forked" : "Retried", details: { Data: data } });
      case "run.ended":
        for (const row of this.rows.filter((open) => open.end === undefined)) {
          Object.assign(row, { end: time, failed: data.status === "failed" && row.attempt > 0 });
        }
    }
    return undefined;
  }

  /** A reply that was withheld for review shows the answer that was delivered. @param {Json} turn */
  #deliver(turn) {
    const reply = this.#byStep.get(turn.step.replace(/\/end$/, ""));
    if (reply?.withheld) {
      reply.text = turn.text;
    }
  }

  /** @param {Json} data @param {number} time */
  #step(data, time) {
    const row = this.#byStep.get(data.step) ?? this.#open(data, time);
    this.#byStep.set(data.step, row);
    row.agent = data.agent ?? row.agent;
    return row;
  }

  /** @param {Json} data @param {number} time */
  #open({ step = "", agent = "" }, time) {
    const title = /round\d+$/.test(step) ? "Model" : (step.split("/").pop() ?? "");
    /** @type {Row} */
    const row = { kind: "step", title, step, agent, start: time, before: this.#last.seq, text: "", attempt: 0, retries: [], usage: [], details: {} };
    this.rows.push(row);
    return row;
  }
}
