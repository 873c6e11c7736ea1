import { download, erase, get, remove, url } from "../api/client.js";
import { patiently } from "../api/polling.js";
import { beginOfflineAccess, finishOfflineAccess } from "../auth/offline.js";
import { actionButton } from "../parts/controls.js";
import { counted } from "../parts/format.js";
import { heading } from "../parts/layout.js";
import { trouble } from "../parts/notices.js";
import { drafts } from "../state/drafts.js";
import { html, live, nothing } from "../vendor.js";

/** @param {Page} page */
export async function privacy(page) {
  const { me, signal } = page;
  let refusal = await finishOfflineAccess().then(() => "", (error) => error.message);
  let offline = await patiently(signal, () => get("me/offline-access", signal));
  let outcome = "";

  /** @returns {{name: string, subject: string}} */
  const meant = () => (me.admin ? (drafts.get("person") ?? { name: "", subject: "" }) : { name: me.name, subject: "" });

  /** @param {string} below */
  function pathOf(below) {
    const [name, subject] = [meant().name.trim(), meant().subject.trim()];
    if (!name) {
      throw new Error("Say whose data is meant.");
    }
    return url`users/${name}` + below + url`?subject=${subject}`;
  }

  const exportData = () => download(pathOf("/export"), "mortise-export.json");

  /** @param {string} key */
  async function eraseData(key) {
    const [path, { name }] = [pathOf(""), meant()];
    if (confirm(`Erase all that ${name} has, and stop their runs? This cannot be undone.`)) {
      const counts = await erase(path, key);
      outcome = `Erased for ${name}: ${counted(counts.runs, "run")}, of which ${counts.cancelled} had not ended, ${counted(counts.sessions, "session")}, ${counted(counts.signals, "signal")}, ${counted(counts.files, "file")} and ${counted(counts.storage, "stored value")}.`;
      if (name === me.name) {
        drafts.set("sent", undefined);
      }
    }
  }

  /** @param {string} key */
  async function withdraw(key) {
    await remove("me/offline-access", key);
    [offline, refusal] = [{ ...offline, granted: false }, ""];
  }

  const field = (/** @type {"name" | "subject"} */ name, /** @type {string} */ label) =>
    html`<label>${label} <input .value=${live(meant()[name])} @input=${(/** @type {Json} */ event) => drafts.set("person", { ...meant(), [name]: event.target.value })} /></label>`;

  const offlineCard = () => html`<section class="card">
    <h2>While you are away</h2>
    <p>${offline.granted
      ? "Your runs may act in your name at the company's services, also after you have signed out."
      : "A run that needs to act in your name after your sign-in has run out waits until you are back. You can let it go on without you."}</p>
    ${refusal ? trouble(refusal) : nothing}
    ${offline.granted ? actionButton(page, "withdraw offline access", "Withdraw", withdraw) : actionButton(page, "grant offline access", "Allow", beginOfflineAccess)}
  </section>`;

  page.show(() => html`<div class="page">
    ${heading("Privacy", me.admin ? "Export or erase all that one person has here." : "What this server keeps of you, and may do in your name.")}
    <section class="card">
      <h2>${me.admin ? "A person's data" : "Your data"}</h2>
      <p>That is the sessions, runs, files and signals, and what agents remember. The audit log keeps its entries, which hold no content.</p>
      ${me.admin ? html`<div class="filters">${field("name", "User's name")} ${field("subject", "Subject, if several have had the name")}</div>` : nothing}
      <div class="actions">${actionButton(page, "export", "Export", exportData)} ${actionButton(page, "erase person", "Erase", eraseData)}</div>
      <p role="status">${outcome}</p>
    </section>
    ${offline.available ? offlineCard() : nothing}
  </div>`);
}
