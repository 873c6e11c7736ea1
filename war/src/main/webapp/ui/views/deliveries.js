import { get, post, url } from "../api/client.js";
import { keepFresh } from "../api/polling.js";
import { actionButton } from "../parts/controls.js";
import { counted, when } from "../parts/format.js";
import { heading, table } from "../parts/layout.js";
import { badge, empty } from "../parts/notices.js";
import { html, nothing } from "../vendor.js";

/** @type {Record<string, string>} */
const TONES = { pending: "waiting", delivered: "completed", failed: "failed" };

/** @param {Page} page */
export function deliveries(page) {
  const [status, cursor] = [page.query.get("status") ?? "", page.query.get("cursor") ?? ""];

  async function load() {
    const { deliveries, next } = await get(url`deliveries?limit=50&status=${status}&cursor=${cursor}`, page.signal);
    const actions = html`<a class="button" href=${status ? "#/deliveries" : "#/deliveries?status=failed"}>${status ? "Show all" : "Show the failed"}</a>
      ${actionButton(page, "retry deliveries", "Send all failed again", (key) => post("deliveries/retry", key).then(load))}`;
    page.show(() => html`<div class="page">
      ${heading("Deliveries", "The events for outgoing webhooks and for beans, newest first.", actions)}
      ${deliveries.length
        ? table(["Event", "Receiver", "Status", "Action"], deliveries, (delivery) => delivery.id, cells)
        : empty("No deliveries", html`Set <code>mortise.webhook.NAME.url</code> to have events sent.`)}
      <p class="actions">${next ? html`<a class="button" href=${url`#/deliveries?status=${status}&cursor=${next}`}>Older</a>` : nothing}</p>
    </div>`);
  }

  /** @param {Json} delivery */
  const cells = ({ id, type, runId, since, receiver, status, tries, nextTry, error }) => [
    html`<a href=${url`#/runs/${runId}`}>${type}</a> <small class="clipped">${when(since)}</small>`,
    html`<span class="clipped">${receiver}</span>`,
    html`${badge(TONES[status] ?? status, status)} <small>${counted(tries, "attempt")}${nextTry && tries ? html`, the next at ${when(nextTry)}` : nothing}</small>
      ${error ? html`<div><small class="error">${error}</small></div>` : nothing}`,
    actionButton(page, `retry delivery ${id}`, "Send again", (key) => post(url`deliveries/${id}/retry`, key).then(load)),
  ];

  return keepFresh(page.signal, load);
}
