import { get, post, url } from "../api.js";
import { graph } from "../graph.js";
import { badge, code, duration, facts, heading, spent, took, trouble, when } from "../parts.js";
import { Story } from "../story.js";
import { html, nothing, svg } from "../vendor.js";
import { waitCard } from "../wait.js";

/** @param {Page} page */
export async function run(page) {
  const { signal } = page;
  const story = new Story({ id: page.path[0] });
  const [server] = await Promise.all([get("server", signal), story.catchUp(signal)]);
  // Only admins see what an agent is made of, and its module may have gone.
  const outline = page.me.admin ? await get(url`agents/${story.run.agent}`, signal).catch(() => ({})) : {};
  /** @type {Set<Row>} */
  const opened = new Set(story.rows.filter((row) => row.failed && story.run.error).slice(-1));

  const follow = async () => {
    draw();
    await story.follow(signal, draw);
  };
  const retry = async () => {
    story.run = await post(url`runs/${story.run.id}/retry`);
    await story.catchUp(signal);
    await follow();
  };
  const fork = async (/** @type {Row} */ row) => {
    const copy = await post(url`runs/${story.run.id}/fork`, { afterSeq: row.before });
    location.assign(url`#/runs/${copy.id}`);
  };

  /** @param {Row} row @param {number} first @param {number} span */
  function line(row, first, span) {
    const end = row.end ?? Date.now();
    const toggle = (/** @type {Json} */ event) => {
      opened[event.target.open ? "add" : "delete"](row);
      draw();
    };
    const x = Math.min(99, ((row.start - first) / span) * 100);
    return html`<details class="step ${row.kind} ${row.failed ? "failed" : ""}" .open=${opened.has(row)} @toggle=${toggle}>
      <summary>
        <span class="title">
          ${row.title} ${row.agent === story.run.agent || row.kind === "turn" ? nothing : html`<small>${row.agent}</small>`}
          ${row.failed ? badge("failed") : nothing} ${row.end ? nothing : badge(row.kind === "wait" ? "waiting" : "running")}
          ${row.retries.length ? badge("waiting", `retried ${row.retries.length}×`) : nothing}
          ${row.queued ? badge("waiting", "was queued") : nothing}
        </span>
        <span class="muted tokens">${spent(row.usage)}</span>
        <svg viewBox="0 0 100 8" preserveAspectRatio="none" aria-hidden="true">
          ${svg`<rect x=${x} width=${Math.max(1, ((end - row.start) / span) * 100)} height="8"></rect>`}
        </svg>
        <span class="muted took">${end > row.start ? duration(end - row.start) : ""}</span>
      </summary>
      ${opened.has(row) ? details(row) : nothing}
    </details>`;
  }

  /** @param {Row} row */
  function details(row) {
    const all = Object.entries({ ...(row.text ? { Text: row.text } : {}), ...row.details });
    return html`<div class="more">
      ${facts({ Step: row.step, Attempt: row.attempt > 1 && row.attempt, "Queued for": row.queued, Progress: row.progress })}
      ${row.retries.map((retry) => trouble(`${retry.subject}: ${retry.message}`, retry.code))}
      ${all.map(([name, value]) => html`<h3>${name}</h3>${code(value)}`)}
      ${row.before ? html`<button @click=${page.act(() => fork(row))}>Fork from here</button>` : nothing}
    </div>`;
  }

  function draw() {
    const { run, rows, turns } = story;
    const first = Date.parse(run.createdAt);
    const span = Math.max(1, (run.endedAt ? Date.parse(run.endedAt) : Date.now()) - first);
    const route = turns.filter(({ step }) => step.split("/").length === 2).map(({ agent }) => agent);
    const actions = html`
      ${run.endedAt ? nothing : html`<button @click=${page.act(() => post(url`runs/${run.id}/cancel`))}>Cancel</button>`}
      ${run.status === "failed" ? html`<button class="primary" @click=${page.act(retry)}>Retry</button>` : nothing}
      ${server.traceUrl && run.traceId
        ? html`<a class="button" href=${server.traceUrl.replace("{traceId}", run.traceId)} target="_blank" rel="noreferrer">Trace</a>`
        : nothing}`;
    page.show(html`${heading(html`${run.agent} ${badge(run.status)}`, run.id, actions)}
      ${run.error ? trouble(run.error.message, run.error.code) : nothing}
      ${facts({
        User: run.user,
        Started: when(run.createdAt),
        Took: took(run),
        Calls: `${run.usage.modelCalls} model, ${run.usage.toolCalls} tool`,
        Tokens: spent([run.usage]),
        Session: html`<a href=${url`#/runs?sessionId=${run.sessionId}`}>${run.sessionId}</a>`,
        Trace: run.traceId,
      })}
      ${run.waits.map((/** @type {Json} */ wait) => waitCard(wait, page, () => {}))}
      ${rows.some((row) => row.kind === "route") ? html`<h2>Route</h2>${graph(run.agent, outline.members ?? [], route)}` : nothing}
      <h2>Steps</h2>
      <div class="timeline">${rows.map((row) => line(row, first, span))}</div>
      ${run.output === null ? nothing : html`<h2>Output</h2>${code(run.output)}`}
      ${Object.keys(run.state).length ? html`<h2>State</h2>${code(run.state)}` : nothing}`);
  }

  await follow();
}
