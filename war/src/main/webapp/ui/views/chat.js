import { get, post, stream, unlessPassing, url } from "../api.js";
import { markdown } from "../markdown.js";
import { badge, code, empty, spent, took, trouble, when } from "../parts.js";
import { Story } from "../story.js";
import { html, nothing } from "../vendor.js";
import { waitCard } from "../wait.js";

const RUNS_AT_ONCE = 20;

/** @param {Page} page */
export async function chat(page) {
  const { agents } = await get("agents", page.signal);
  const wanted = page.path[0] ?? sessionStorage.getItem("agent") ?? "weather";
  const agent = agents.find((/** @type {Json} */ each) => each.name === wanted) ?? (page.path[0] ? undefined : agents[0]);
  if (!agent) {
    return page.show(empty(
        page.path[0] ? `There is no agent ${wanted}` : "No agents yet",
        html`Start the server with <code>--examples</code>, or put a JAR in <code>modules/</code> or a YAML file in <code>agents/</code>.`));
  }
  sessionStorage.setItem("agent", agent.name);
  await new Chat(page, agents, agent).open();
}

class Chat {
  /** @type {Story[]} */
  stories = [];
  /** The latest run of each recent session. @type {Json[]} */
  sessions = [];
  /** Where this session's earlier runs begin. @type {string | null} */
  cursor = "";

  /** @param {Page} page @param {Json[]} agents @param {Json} agent */
  constructor(page, agents, agent) {
    this.page = page;
    this.agents = agents;
    this.agent = agent;
    this.sessionId = page.query.get("session") ?? "";
  }

  async open() {
    await Promise.all([this.listSessions(), this.sessionId && this.loadEarlier()]);
    this.draw();
    await Promise.all(this.stories.map((story) => story.follow(this.page.signal, () => this.draw())));
  }

  async listSessions() {
    const { runs } = await get(url`runs?agent=${this.agent.name}&user=${this.page.me.name}`, this.page.signal);
    this.sessions = [...Map.groupBy(runs, (/** @type {Json} */ run) => run.sessionId).values()].map(([latest]) => latest);
  }

  async loadEarlier() {
    const { signal, me } = this.page;
    const path = url`runs?sessionId=${this.sessionId}&user=${me.name}&limit=${RUNS_AT_ONCE}`;
    const { runs, next } = await get(path + (this.cursor ? url`&cursor=${this.cursor}` : ""), signal);
    const earlier = runs.reverse().map((/** @type {Json} */ run) => new Story(run));
    await Promise.all(earlier.map((/** @type {Story} */ story) => story.catchUp(signal)));
    this.stories.unshift(...earlier);
    this.cursor = next;
    this.draw();
  }

  /** @param {HTMLFormElement} form */
  async send(form) {
    const input = form.message.value;
    const { signal } = this.page;
    const story = new Story({ status: "running", waits: [] });
    if (!input.trim()) {
      return;
    }
    form.reset();
    try {
      for await (const event of stream("runs", signal, { agent: this.agent.name, input, sessionId: this.sessionId || null })) {
        if (event.type === "run.started") {
          story.run.id = event.data.runId;
          this.stories.push(story);
          this.sessionId = event.data.sessionId;
          history.replaceState(null, "", url`#/chat/${this.agent.name}?session=${this.sessionId}`);
        }
        story.add(event);
        this.draw();
      }
    } catch (error) {
      if (!story.run.id) {
        form.message.value = input;
        throw error;
      }
      unlessPassing(error);
    }
    await story.follow(signal, () => this.draw());
    await this.listSessions();
    this.draw();
  }

  draw() {
    const { page, agent } = this;
    const live = this.stories.find((story) => !story.run.endedAt);
    const choose = (/** @type {Json} */ event) => location.assign(url`#/chat/${event.target.value}`);
    const sendOnEnter = (/** @type {Json} */ event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        event.target.form.requestSubmit();
      }
    };
    page.show(html`<aside>
        <label>Agent
          <select @change=${choose}>
            ${this.agents.map(({ name }) => html`<option .selected=${name === agent.name}>${name}</option>`)}
          </select>
        </label>
        <a class="button" href=${url`#/chat/${agent.name}?new=${this.stories.length}`}>New session</a>
        <ul aria-label="Earlier sessions">${this.sessions.map((run) => this.sessionLink(run))}</ul>
      </aside>
      <section class="talk">
        <header>
          <h1>${agent.name}</h1>
          <span class="muted">${agent.description}</span>
          ${agent.demoModel ? badge("waiting", "Demo model: a few rules, not a language model") : nothing}
        </header>
        <div class="scroller" tabindex="0" role="log">
          <div>
            ${this.cursor ? html`<button @click=${page.act(() => this.loadEarlier())}>Show earlier messages</button>` : nothing}
            ${this.stories.length
              ? this.stories.map((story) => this.exchange(story))
              : empty("Say something", "Each message starts a run, which is stored step by step and survives a restart.")}
          </div>
        </div>
        <form class="composer" @submit=${page.act((event) => this.send(event.target))}>
          <textarea name="message" rows="2" dir="auto" aria-label="Message" placeholder="Message ${agent.name}" @keydown=${sendOnEnter}></textarea>
          ${live ? html`<button type="button" @click=${page.act(() => post(url`runs/${live.run.id}/cancel`))}>Stop</button>` : nothing}
          <button class="primary">Send</button>
        </form>
      </section>`);
  }

  /** @param {Json} run */
  sessionLink(run) {
    return html`<li>
      <a href=${url`#/chat/${this.agent.name}?session=${run.sessionId}`} aria-current=${run.sessionId === this.sessionId ? "page" : nothing}>
        <span>${typeof run.output === "string" ? run.output.slice(0, 80) : run.status}</span>${when(run.createdAt)}
      </a>
    </li>`;
  }

  /** @param {Story} story */
  exchange({ run, rows }) {
    // A hook or a router may deliver something other than the model's last words.
    const lastWords = rows.findLast((row) => row.kind === "model");
    const structured = run.output != null && typeof run.output !== "string";
    const delivered = run.output != null && run.output !== lastWords?.text;
    return html`<article>
      ${rows.filter((row) => !(structured && row === lastWords)).map((row) => this.line(row))}
      ${delivered ? html`<div class="said">${structured ? code(run.output) : markdown(Object.assign(run, { text: run.output }))}</div>` : nothing}
      ${run.waits.map((/** @type {Json} */ wait) => waitCard(wait, this.page, () => {}))}
      ${run.error ? trouble(run.error.message, run.error.code) : nothing}
      <footer class="muted">
        ${badge(run.status)} ${took(run)} ${run.usage ? spent([run.usage]) : ""}
        <a href=${url`#/runs/${run.id}`}>Steps</a>
      </footer>
    </article>`;
  }

  /** @param {Row} row */
  line(row) {
    if (row.kind === "input") {
      return html`<p class="asked" dir="auto">${row.text}</p>`;
    } else if (row.kind === "model" && row.text) {
      return html`<div class="said">${row.agent === this.agent.name ? nothing : html`<small>${row.agent}</small>`}${markdown(row)}</div>`;
    } else if (row.kind === "tool") {
      return html`<details class="call">
        <summary><code>${row.title}</code> ${badge(row.failed ? "failed" : row.end ? "completed" : row.waiting ? "waiting" : "running")} ${row.progress}</summary>
        ${Object.values(row.details).map(code)}
      </details>`;
    }
    return row.title === "Sent back" ? html`<p class="muted">Sent back: ${row.text}</p>` : nothing;
  }
}
