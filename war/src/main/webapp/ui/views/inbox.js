import { url } from "../api/client.js";
import { collect } from "../api/paging.js";
import { keepFresh } from "../api/polling.js";
import { actionButton } from "../parts/controls.js";
import { when } from "../parts/format.js";
import { heading } from "../parts/layout.js";
import { empty } from "../parts/notices.js";
import { waitCard } from "../parts/wait.js";
import { html, nothing, repeat } from "../vendor.js";

const AT_ONCE = 50;

/** @param {Page} page */
export function inbox(page) {
  /** Cards keep their places while the page is open, so that none moves under a click. @type {Map<string, Json>} */
  const seen = new Map();
  let [wanted, more] = [AT_ONCE, false];

  async function load() {
    const { items, next } = await collect("waits", new URLSearchParams(), wanted, page.signal);
    const open = new Map(items.map((wait) => [`${wait.runId} ${wait.id}`, wait]));
    for (const [key, wait] of new Map([...seen, ...open])) {
      if (seen.get(key)?.status !== "answered") {
        seen.set(key, { ...wait, status: open.has(key) ? "open" : "gone", mayAnswer: true });
      }
    }
    more = Boolean(next);
    page.show(draw);
  }

  /** @param {[string, Json]} entry */
  function card([key, wait]) {
    // An approver may not be one who can see the run.
    const run = page.me.admin || wait.user === page.me.name ? html`<a href=${url`#/runs/${wait.runId}`}>A run of ${wait.user}</a>` : `A run of ${wait.user}`;
    const answered = (/** @type {Json} */ answer, reason = "") => seen.set(key, { ...wait, status: "answered", answer, reason, by: page.me.name });
    return waitCard(wait, page, answered, html`${run} with ${wait.agent}, since ${when(wait.openedAt)}.`);
  }

  const draw = () => html`<div class="page">
    ${heading("Inbox", "Approvals and questions that you may answer, the oldest first. Their runs wait, through any restart.")}
    ${seen.size ? repeat(seen, ([key]) => key, card) : empty("Nothing is waiting", "A tool that needs approval, or asks a question, shows up here.")}
    ${more ? actionButton(page, "more waits", "Show more", () => ((wanted += AT_ONCE), load())) : nothing}
  </div>`;

  return keepFresh(page.signal, load);
}
