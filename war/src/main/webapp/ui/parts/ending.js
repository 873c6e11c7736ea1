import { post, url } from "../api/client.js";
import { adviceFor } from "../run/advice.js";
import { html, nothing } from "../vendor.js";
import { actionButton } from "./controls.js";

/**
 * Why a run has not completed, and what to do next.
 * @param {Json} run @param {Page} page @param {(() => unknown) | undefined} retried is absent if the run cannot be retried
 */
export function endingOf(run, page, retried) {
  if (!run.error) {
    return nothing;
  } else if (run.status === "cancelled") {
    return html`<p class="muted">${run.error.message}</p>`;
  }
  const retry = (/** @type {string} */ key) => post(url`runs/${run.id}/retry`, key).then(retried);
  return html`<div class="ending">
    <p class="error" dir="auto">${run.error.message} <small>${run.error.code}</small></p>
    <p>${run.status === "failed" && !retried ? "The session has gone on, so this run cannot be retried. Send the message again, or fork the run from its failed step." : adviceFor(run)}</p>
    ${run.status === "failed" && retried ? actionButton(page, `retry ${run.id} ${run.endedAt}`, "Retry", retry, { primary: true }) : nothing}
  </div>`;
}
