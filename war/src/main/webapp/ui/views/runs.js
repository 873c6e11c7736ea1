import { get, keepFresh, url } from "../api.js";
import { badge, empty, heading, spent, table, took, when } from "../parts.js";
import { html, nothing } from "../vendor.js";

const STATUSES = ["queued", "running", "waiting", "completed", "failed", "cancelled", "limit_reached"];

/** @param {Page} page */
export function runs(page) {
  const filters = [...page.query].filter(([name]) => name !== "cursor");
  const link = (/** @type {string[][]} */ query) => `#/runs?${new URLSearchParams(query)}`;
  const filter = page.act((event) => {
    const given = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    location.assign(link(given.filter(([, value]) => value)));
  });
  const field = (/** @type {string} */ name, /** @type {string} */ label) =>
    html`<label>${label} <input name=${name} .value=${page.query.get(name) ?? ""} /></label>`;

  return keepFresh(page.signal, async () => {
    const { runs, next } = await get(`runs?limit=50&${page.query}`, page.signal);
    page.show(html`${heading("Runs", "Each is one input to an agent, with all that followed. Newest first.")}
      <form class="fields" @submit=${filter}>
        <label>Status
          <select name="status" @change=${(/** @type {Json} */ event) => event.target.form.requestSubmit()}>
            <option value="">any</option>
            ${STATUSES.map((status) => html`<option .selected=${status === page.query.get("status")}>${status}</option>`)}
          </select>
        </label>
        ${field("agent", "Agent")} ${page.me.admin ? field("user", "User") : nothing} ${field("module", "Module")}
        ${field("sessionId", "Session")}
        <button>Filter</button>
      </form>
      ${runs.length
        ? table(["Agent", "Status", "Outcome", "User", "Started", "Took", "Tokens"], runs.map(cells))
        : empty("No runs", filters.length ? "None fits these filters." : html`<a href="#/chat">Chat with an agent</a> to start one.`)}
      <p class="actions">
        ${page.query.has("cursor") ? html`<a class="button" href=${link(filters)}>Newest</a>` : nothing}
        ${next ? html`<a class="button" href=${link([...filters, ["cursor", next]])}>Older</a>` : nothing}
      </p>`);
  });
}

/** @param {Json} run */
function cells(run) {
  const outcome = run.error?.message ?? run.output ?? run.waits[0]?.prompt ?? "";
  return [
    html`<a href=${url`#/runs/${run.id}`}>${run.agent}</a>`,
    badge(run.status),
    html`<span class="clipped">${(typeof outcome === "string" ? outcome : JSON.stringify(outcome)).slice(0, 200)}</span>`,
    run.user,
    when(run.createdAt),
    took(run),
    spent([run.usage]),
  ];
}
