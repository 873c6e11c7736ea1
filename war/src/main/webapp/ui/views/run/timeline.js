import { duration, spent } from "../../parts/format.js";
import { badge } from "../../parts/notices.js";
import { retriesOf, titleOf } from "../../run/words.js";
import { guard, html, nothing, repeat, svg } from "../../vendor.js";
import { stepDetails } from "./step-details.js";

/** @typedef {import("../../run/model.js").RunModel} RunModel */
/** @typedef {{from: number, length: number}} Scale */

/** @param {RunModel} model @param {Page} page @param {import("../../parts/layout.js").Disclosures} disclosures */
export function timeline(model, page, disclosures) {
  const scale = scaleOf(model);
  const row = (/** @type {{step: Step, depth: number}} */ { step, depth }) => {
    const changing = disclosures.opened.has(step.id) || step.status === "running" || step.status === "waiting";
    return guard([step, scale.length, changing && {}], () =>
      disclosures.draw(step.id, `step ${step.kind} ${step.status} depth-${Math.min(depth, 5)}`, summary(step, model, scale), () => stepDetails(step, model, page)));
  };
  return html`<div class="timeline">${repeat(model.rows, ({ step }) => step.id, row)}</div>`;
}

/** While the run goes on, the scale grows in leaps, so that the steps that have finished need not be drawn again. @param {RunModel} model */
function scaleOf(model) {
  const from = Date.parse(model.run.createdAt);
  const length = Math.max(1, (model.ended ? Date.parse(model.run.endedAt) : model.now()) - from);
  return { from, length: model.ended ? length : 1.5 ** Math.ceil(Math.log(Math.max(2000, length)) / Math.log(1.5)) };
}

/** @param {Step} step @param {RunModel} model @param {Scale} scale */
function summary(step, model, scale) {
  const waited = step.waits?.reduce((sum, wait) => sum + model.lengthOf(step, wait), 0);
  const isMember = step.kind === "agent" || step.kind === "network";
  return html`<span class="title">
      <span>${titleOf(step)}</span> ${isMember || step.agent === model.run.agent ? nothing : html`<small>${step.agent}</small>`}
      ${step.status === "completed" ? html`<span class="unseen">completed</span>` : badge(step.status)}
      ${retriesOf(step) ? badge("retried", `retried ${retriesOf(step)}×`) : nothing}
      ${step.status !== "queued" && step.history?.some(({ type }) => type === "queued") ? badge("retried", "was queued") : nothing}
      ${waited && !step.copied ? html`<small>waited ${duration(waited)}</small>` : nothing}
    </span>
    <span class="muted tokens">${spent(step.usage)}</span>
    ${bars(step, model, scale)}
    <span class="muted took">${step.copied ? "copied" : step.periods.length ? duration(model.workOf(step)) : ""}</span>`;
}

/** @param {Step} step @param {RunModel} model @param {Scale} scale */
function bars(step, model, scale) {
  const bar = (/** @type {string} */ kind, /** @type {string} */ from, /** @type {number} */ length) => {
    const x = Math.min(99, Math.max(0, ((Date.parse(from) - scale.from) / scale.length) * 100));
    return svg`<rect class=${kind} x=${x} width=${Math.max(1, (length / scale.length) * 100)} height="8"></rect>`;
  };
  const waits = step.waits?.map((wait) => bar("waited", wait.openedAt, model.lengthOf(step, wait)));
  const work = step.periods.map(({ from, to }) => bar("worked", from, (to ? Date.parse(to) : model.now()) - Date.parse(from)));
  return html`<svg viewBox="0 0 100 8" preserveAspectRatio="none" aria-hidden="true">${step.copied ? nothing : [waits, work]}</svg>`;
}
