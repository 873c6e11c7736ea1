import { get, url } from "../api/client.js";
import { keepFresh } from "../api/polling.js";
import { when } from "../parts/format.js";
import { heading, table } from "../parts/layout.js";
import { empty } from "../parts/notices.js";
import { html, nothing } from "../vendor.js";

/** @type {Record<string, string>} */
const ACTIONS = {
  "approval.approved": "Approved a call",
  "approval.denied": "Denied a call",
  "run.erased": "Erased a run",
  "session.erased": "Erased a session",
  "storage.erased": "Erased what modules keep",
  "user.erased": "Erased a person",
  "user.exported": "Exported a person's data",
};

/** @param {Page} page */
export function audit(page) {
  const cursor = page.query.get("cursor") ?? "";
  return keepFresh(page.signal, async () => {
    const { entries, next } = await get(url`audit?limit=50&cursor=${cursor}`, page.signal);
    page.show(() => html`<div class="page">
      ${heading("Audit log", "Who approved, erased, exported or installed what, newest first. It holds no content, and outlives erasure.")}
      ${entries.length ? table(["What", "By", "When", "About"], entries, (entry) => JSON.stringify(entry), cells) : empty("Nothing has been logged", "Approvals, erasures and changes of modules show up here.")}
      <p class="actions">
        ${cursor ? html`<a class="button" href="#/audit">Newest</a>` : nothing}
        ${next ? html`<a class="button" href=${url`#/audit?cursor=${next}`}>Older</a>` : nothing}
      </p>
    </div>`);
  });
}

/** @param {Json} entry */
function cells({ action, by, time, tenant, about }) {
  const isApproval = action.startsWith("approval.");
  const subject = about.module ? `${about.module} ${about.version}` : isApproval ? `${about.tool ?? about.agent} for ${about.user}` : about.user;
  return [
    ACTIONS[action] ?? `Module ${action.replace("module.", "").replaceAll("_", " ")}`,
    html`<span class="clipped">${by ?? (isApproval ? "its deadline" : "the server")}</span>`,
    when(time),
    html`${isApproval ? html`<a class="clipped" href=${url`#/runs/${about.runId}`}>${subject}</a>` : html`<span class="clipped">${subject}</span>`}
      ${tenant ? html`<small class="clipped">in ${tenant}</small>` : nothing}`,
  ];
}
