import { get } from "../api/client.js";
import { keepFresh } from "../api/polling.js";
import { duration, plainDuration, when } from "../parts/format.js";
import { heading, table } from "../parts/layout.js";
import { badge, empty } from "../parts/notices.js";
import { html, nothing, svg } from "../vendor.js";

/** @param {Page} page */
export function guards(page) {
  return keepFresh(page.signal, async () => {
    const { guards } = await get("guards", page.signal);
    guards.sort((/** @type {Json} */ a, /** @type {Json} */ b) => Math.sign(b.recent.calls.length) - Math.sign(a.recent.calls.length));
    page.show(() => html`<div class="page">
      ${heading("Models and tools", "Each has its own timeout, retry and breaker. The figures are of its last 100 calls on this server.")}
      ${guards.length
        ? table(["Name", "Breaker", "Queue", "Policy", "Latency", "Failures"], guards, (guard) => `${guard.kind} ${guard.name}`, cells)
        : empty("No models or tools", "They come with modules, and with the configuration.")}
    </div>`);
  });
}

/** @param {Json} guard */
function cells({ name, kind, timeout, retry, circuitBreaker: breaker, bulkhead, rateLimit, queue, recent }) {
  const policy = [
    `Timeout ${plainDuration(timeout)}`,
    `${retry.maxRetries} retries from ${plainDuration(retry.delay)}`,
    retry.keepTrying !== "PT0S" && `keeps trying for ${plainDuration(retry.keepTrying)}`,
    breaker.enabled && `opens for ${plainDuration(breaker.delay)} at ${breaker.failureRatio * 100}% of ${breaker.requestVolumeThreshold}`,
    bulkhead && `${bulkhead.maxConcurrent} at once`,
    rateLimit && `${rateLimit.limit} in ${plainDuration(rateLimit.window)}`,
  ];
  const failed = recent.calls.filter((/** @type {Json} */ call) => call.failed).length;
  return [
    html`<code>${name}</code> <small>${kind}</small>`,
    breaker.enabled ? html`${badge(breaker.state)} ${breaker.users ? `for ${breaker.users} user${breaker.users > 1 ? "s" : ""}` : ""}` : "off",
    waiting(queue),
    html`<span class="muted">${policy.filter(Boolean).join(", ")}</span>`,
    recent.calls.length ? latency(recent.calls) : html`<span class="muted">No calls yet</span>`,
    recent.failures.length
      ? html`<details>
          <summary>${failed} of ${recent.calls.length} calls; the latest tries</summary>
          ${recent.failures.toReversed().map((/** @type {Json} */ failure) => html`<p><small>${when(failure.time)}</small> <strong>${failure.code}</strong> ${failure.message}</p>`)}
        </details>`
      : nothing,
  ];
}

/** @param {Json} queue */
function waiting({ waiting, pausedFor, callsPerSecond }) {
  const pace = pausedFor !== "PT0S" ? `paused for ${plainDuration(pausedFor)}` : callsPerSecond && `${callsPerSecond} a second`;
  return waiting ? html`${badge("waiting", `${waiting} waiting`)} <small>${pace || nothing}</small>` : html`<span class="muted">Empty</span>`;
}

/** @param {Json[]} calls */
function latency(calls) {
  const sorted = calls.map((call) => call.millis).sort((a, b) => a - b);
  const longest = sorted.at(-1) || 1;
  const bar = (/** @type {Json} */ call, /** @type {number} */ index) => {
    const height = Math.max(2, (call.millis / longest) * 24);
    return svg`<rect class=${call.failed ? "failed" : ""} x=${index} y=${24 - height} width="0.8" height=${height}></rect>`;
  };
  return html`<svg class="spark" viewBox="0 0 ${Math.max(25, calls.length)} 24" preserveAspectRatio="none" aria-hidden="true">${calls.map(bar)}</svg>
    <small>median ${duration(sorted[sorted.length >> 1])}, longest ${duration(longest)}</small>`;
}
