import { post, url } from "../../api/client.js";
import { actionButton, submitOnEnter } from "../../parts/controls.js";
import { fileLabel } from "../../parts/files.js";
import { refresh } from "../../run/follow.js";
import { html, live, nothing } from "../../vendor.js";

/** @param {import("../../run/model.js").RunModel} model @param {Page} page @param {string} label */
export const cancelButton = (model, page, label) =>
  actionButton(page, `cancel ${model.id}`, label, (key) => post(url`runs/${model.id}/cancel`, key).then(() => refresh(model, page.signal)));

/** @param {import("./session.js").Session} session @param {Json} agent @param {Page} page */
export function composer(session, agent, page) {
  if (session.owner || agent.gone) {
    const why = session.owner ? `This is a session of ${session.owner}. You can read it, but not write in it.` : `There is no agent ${agent.name} that you may use.`;
    return html`<p class="composer muted">${why}</p>`;
  }
  const send = (/** @type {Json} */ event) => {
    event.preventDefault();
    session.send();
    event.target.message.value = session.draft; // at once, or the next key could arrive before the next drawing
  };
  const attach = page.actions.handler("attach", (_, event) => {
    const chosen = [...event.target.files];
    event.target.value = "";
    return session.attach(chosen);
  });
  const uploading = page.actions.isUnderWay("attach");
  /** @param {StoredFile} file */
  const attached = (file) =>
    html`<button type="button" aria-label=${`Remove ${file.name}`} @click=${() => (session.files = session.files.filter(({ id }) => id !== file.id))}>${fileLabel(file)} ×</button>`;

  return html`<form class="composer" @submit=${send}>
    ${session.files.length ? html`<div class="files">${session.files.map(attached)}</div>` : nothing}
    <textarea name="message" rows="1" dir="auto" aria-label="Message" placeholder=${`Message ${agent.name}`}
      .value=${live(session.draft)} @input=${(/** @type {Json} */ event) => (session.draft = event.target.value)} @keydown=${submitOnEnter}></textarea>
    ${session.live ? cancelButton(session.live, page, "Stop") : nothing}
    <button class="primary" aria-disabled=${uploading}>Send</button>
    <label class="button attach">${uploading ? "Uploading…" : "Attach"}<input type="file" multiple ?disabled=${uploading} @change=${attach} /></label>
  </form>`;
}
