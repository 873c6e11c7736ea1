import { get, keepFresh, url } from "../api.js";
import { empty, heading, when } from "../parts.js";
import { html, nothing } from "../vendor.js";
import { waitCard } from "../wait.js";

/** @param {Page} page */
export function inbox(page) {
  /** Cards keep their places while the page is open, so that none moves under a click or takes over another's answer. */
  const seen = new Map();

  async function load() {
    const { waits, next } = await get(`waits?limit=50&${page.query}`, page.signal);
    const open = new Map(waits.map((/** @type {Json} */ wait) => [`${wait.runId} ${wait.id}`, wait]));
    open.forEach((wait, key) => seen.set(key, wait));
    const card = (/** @type {[string, Json]} */ [key, wait]) => {
      const about = html`<a href=${url`#/runs/${wait.runId}`}>A run of ${wait.user}</a>, since ${when(wait.openedAt)}.`;
      return html`<div ?inert=${!open.has(key)}>${waitCard(wait, page, load, open.has(key) ? about : "No longer waiting.")}</div>`;
    };
    page.show(html`${heading("Inbox", "Approvals and questions that you may answer. Their runs wait, through any restart.")}
      ${seen.size ? [...seen].map(card) : empty("Nothing is waiting", "A tool that needs approval, or asks a question, shows up here.")}
      ${next ? html`<a class="button" href=${url`#/inbox?cursor=${next}`}>More</a>` : nothing}`);
  }

  return keepFresh(page.signal, load);
}
