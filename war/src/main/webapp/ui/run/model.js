/**
 * One run as the server tells it, with the text that is streaming. The chat and the timeline both draw from this.
 * It works out no state and no time of its own: it only lets the clock of what is under way go on.
 */
export class RunModel {
  /** @type {Json} */
  run;
  own = false;
  retryable = false;
  seq = 0;
  /** @type {Map<string, Step>} */
  #steps = new Map();
  /** @type {Map<string, {text?: string, progress?: string}>} */
  #live = new Map();
  /** @type {{step: Step, depth: number}[] | undefined} */
  #rows;
  #serverAhead = 0;

  /** @param {string} id @param {() => number} clock counts milliseconds from any origin */
  constructor(id, clock) {
    this.id = id;
    this.clock = clock;
  }

  get ended() {
    return Boolean(this.run?.endedAt);
  }

  /** Takes in an answer of `GET /api/runs/{id}/steps`. @param {Json} answer */
  apply({ run, own, retryable, steps, seq, now }) {
    if (seq < this.seq) {
      return;
    }
    const asOf = Date.parse(now);
    Object.assign(this, { run, own, retryable, seq });
    this.#serverAhead = asOf - this.clock();
    for (const step of steps) {
      this.#steps.set(step.id, { ...step, asOf });
      this.#rows = undefined;
    }
  }

  /** Takes in an event of the run's stream, for what is not stored. @param {{type: string, data: Json}} event */
  hear({ type, data }) {
    const live = this.#live.get(data.step) ?? {};
    if (type === "text.delta") {
      // Whoever joins in the middle of a reply has missed its beginning.
      const before = (live.text ?? "").slice(0, data.offset).padEnd(data.offset, "\0");
      this.#live.set(data.step, { ...live, text: before + data.text });
    } else if (type === "progress") {
      this.#live.set(data.step, { ...live, progress: data.text });
    } else if (type === "text.reset" || (type === "step.started" && data.attempt > 1)) {
      this.#live.delete(data.step);
    }
  }

  /** The time by the server's clock. */
  now() {
    return this.clock() + this.#serverAhead;
  }

  /** @param {string} id */
  step(id) {
    return this.#steps.get(id);
  }

  /** The step that stands for the whole run. */
  get root() {
    return /** @type {Step} */ (this.#steps.get(""));
  }

  /** All other steps, each followed by those inside it. */
  get rows() {
    if (!this.#rows) {
      /** @type {Map<string | null, Step[]>} */
      const inside = new Map([...this.#steps.keys()].map((id) => [id, []]));
      [...this.#steps.values()].sort((a, b) => a.order - b.order).forEach((step) => inside.get(step.parent)?.push(step));
      /** @type {(parent: string, depth: number) => {step: Step, depth: number}[]} */
      const below = (parent, depth) => (inside.get(parent) ?? []).flatMap((step) => [{ step, depth }, ...below(step.id, depth + 1)]);
      this.#rows = below("", 0);
    }
    return this.#rows;
  }

  /** @param {Step} step */
  textOf(step) {
    return step.text ?? this.#live.get(step.id)?.text?.replace(/\0+/g, "…") ?? "";
  }

  /** @param {Step} step */
  progressOf(step) {
    return step.status === "running" ? this.#live.get(step.id)?.progress : undefined;
  }

  /** How long a step has been worked on. @param {Step} step */
  workOf(step) {
    return step.millis + (step.status === "running" ? this.#since(step) : 0);
  }

  /** How long one of a step's waits has lasted. @param {Step} step @param {Json} wait */
  lengthOf(step, wait) {
    return wait.millis + (wait.status === "open" ? this.#since(step) : 0);
  }

  /** The members of a network that have had a turn, in order. Those that worked side by side share a number. @param {Step} network */
  turnsOf(network) {
    const turns = [];
    let number = 0;
    for (const { step } of this.rows.filter((row) => row.step.parent === network.id)) {
      if (step.kind === "route") {
        number++;
      } else if (step.kind === "agent" || step.kind === "network") {
        turns.push({ number, agent: step.agent, status: step.status });
      }
    }
    return turns;
  }

  /** @param {Step} step */
  #since(step) {
    return Math.max(0, this.now() - step.asOf);
  }
}
