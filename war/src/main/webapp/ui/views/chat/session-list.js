import { get, patch, post, remove, url } from "../../api/client.js";
import { collect } from "../../api/paging.js";
import { patiently, pauseUntilSeen } from "../../api/polling.js";
import { actionButton } from "../../parts/controls.js";
import { aboutWhen } from "../../parts/format.js";
import { bin, pencil } from "../../parts/icons.js";
import { badge } from "../../parts/notices.js";
import { drafts } from "../../state/drafts.js";
import { outbox } from "../../state/outbox.js";
import { html, live, nothing, repeat } from "../../vendor.js";

const AT_ONCE = 30;

/** What was last listed and for whom, so that the list stands still while one session after another is opened. */
let listed = { owner: "", wanted: AT_ONCE, items: /** @type {Json[] | undefined} */ (undefined), more: false };

/** The visitor's sessions with all agents, the latest first. */
export class SessionList {
  /** On a phone it takes the place of the conversation. */
  open = false;
  #loading = new AbortController();

  /** @param {Page} page @param {import("./session.js").Session} session */
  constructor(page, session) {
    this.page = page;
    this.session = session;
    listed = listed.owner === page.me.id ? listed : { owner: page.me.id, wanted: AT_ONCE, items: undefined, more: false };
  }

  /** Loads the list when the open session has moved on, and now and then besides. A search may be long, so it is not made again by the clock. */
  async keepFresh() {
    const { signal } = this.page;
    for (;;) {
      const [standing, due] = [this.session.standing, performance.now() + 10_000];
      await patiently(signal, () => this.#load());
      while (standing === this.session.standing && (this.#search || performance.now() < due)) {
        await pauseUntilSeen(200, signal);
      }
    }
  }

  draw() {
    const search = (/** @type {Json} */ event) => {
      drafts.set("session search", event.target.value);
      listed.wanted = AT_ONCE;
      this.#load().catch(() => {}); // the frame says when the server is away
    };
    const more = () => ((listed.wanted += AT_ONCE * 2), this.#load());
    return html`<a class="button" href=${url`#/chat/${this.session.agent}`} @click=${() => this.#close()}>New session</a>
      <input type="search" aria-label="Search sessions" placeholder="Search sessions" maxlength="200" .value=${live(drafts.get("session search") ?? "")} @input=${search} />
      <div class="found">
        <ul aria-label="Sessions">${repeat(listed.items ?? [], ({ id }) => id, (each) => html`<li>${this.#row(each)}</li>`)}</ul>
        ${listed.items?.length === 0 ? html`<p class="muted" role="status">${this.#search ? "No session has these words." : "You have no sessions yet."}</p>` : nothing}
        ${listed.more ? actionButton(this.page, "more sessions", "Show more sessions", more) : nothing}
      </div>`;
  }

  /** @returns {string} */
  get #search() {
    return drafts.get("session search")?.trim() ?? "";
  }

  #close() {
    this.open = false;
    this.page.redraw();
  }

  async #load() {
    this.#loading.abort();
    const own = (this.#loading = new AbortController());
    const query = new URLSearchParams({ order: "updated", user: this.page.me.name, text: this.#search });
    try {
      const { items, next } = await collect("sessions", query, listed.wanted, AbortSignal.any([own.signal, this.page.signal]));
      Object.assign(listed, { items, more: Boolean(next) });
      this.page.redraw();
    } catch (error) {
      if (!own.signal.aborted) {
        throw error;
      }
    }
  }

  /** @param {Json} each */
  #row(each) {
    const title = each.title || "Untitled";
    if (drafts.get("renaming")?.id === each.id) {
      return this.#renameForm(each);
    }
    const erase = this.page.actions.handler(`delete ${each.id}`, (key) => this.#delete(each, key));
    return html`<a id="session-${each.id}" href=${url`#/chat/${each.agent}?session=${each.id}`} aria-current=${each.id === this.session.id ? "true" : nothing} @click=${() => this.#close()}>
        <span class="clipped" dir="auto">${title}</span>
        <small class="clipped">${["waiting", "failed"].includes(each.status) ? badge(each.status) : nothing} ${each.agent} · ${aboutWhen(each.updatedAt)}</small>
      </a>
      <span class="row-actions">
        <button class="quiet" title="Rename" aria-label="Rename ${title}" @click=${() => this.#rename({ id: each.id, title: each.title }, "session-title")}>${pencil}</button>
        <button class="quiet" title="Delete" aria-label="Delete ${title}" @click=${erase}>${bin}</button>
      </span>`;
  }

  /** @param {{id: string, title: string} | undefined} renaming @param {string} focus the id of an element */
  #rename(renaming, focus) {
    drafts.set("renaming", renaming);
    this.page.redraw();
    requestAnimationFrame(() => document.getElementById(focus)?.focus());
  }

  /** @param {Json} each */
  #renameForm({ id }) {
    const done = () => this.#rename(undefined, `session-${id}`);
    const save = this.page.actions.handler(`rename ${id}`, async (key) => {
      await patch(url`sessions/${id}`, key, { title: drafts.get("renaming").title });
      await this.#load();
      done();
    });
    return html`<form @submit=${save} @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && done()}>
      <input id="session-title" aria-label="Title" required maxlength="255" dir="auto" .value=${live(drafts.get("renaming").title)}
        @focus=${(/** @type {Json} */ event) => event.target.select()} @input=${(/** @type {Json} */ event) => drafts.set("renaming", { id, title: event.target.value })} />
      <button class="small primary">Save</button> <button type="button" class="small" @click=${done}>Cancel</button>
    </form>`;
  }

  /** @param {Json} each @param {string} key */
  async #delete({ id, title, status }, key) {
    const isLive = ["queued", "running", "waiting"].includes(status);
    if (confirm(`${isLive ? "Stop and delete" : "Delete"} "${title}" with all its messages? This cannot be undone.`)) {
      // The queued runs go first, or the end of one run would start the next.
      for (const unended of isLive ? ["queued", "running", "waiting"] : []) {
        const { runs } = await get(url`runs?sessionId=${id}&user=${this.page.me.name}&status=${unended}&limit=1000`);
        for (const run of runs) {
          await post(url`runs/${run.id}/cancel`, key);
        }
      }
      await remove(url`sessions/${id}`, key);
      outbox.forget(id);
      await this.#load();
      if (id === this.session.id) {
        location.assign(url`#/chat/${this.session.agent}`);
      }
    }
  }
}
