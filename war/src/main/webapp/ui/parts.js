import { html, nothing } from "./vendor.js";

/** @param {string} state @param {string} [label] */
export const badge = (state, label = state.replaceAll("_", " ")) => html`<span class="badge ${state}">${label}</span>`;

/** @param {unknown} title @param {unknown} [about] @param {unknown} [actions] */
export const heading = (title, about, actions) =>
  html`<header class="heading">
    <div><h1>${title}</h1><p>${about}</p></div>
    <div class="actions">${actions}</div>
  </header>`;

/** @param {string} title @param {unknown} advice */
export const empty = (title, advice) => html`<div class="empty"><h2>${title}</h2><p>${advice}</p></div>`;

/** @param {unknown} message @param {string} [code] */
export const trouble = (message, code) =>
  html`<p class="trouble" role="alert">${code ? html`<strong>${code}</strong> ` : nothing}${message}</p>`;

/** Text as it is, and any other value as JSON. @param {Json} value */
export const code = (value) =>
  html`<pre tabindex="0">${typeof value === "string" ? value : JSON.stringify(value, null, 2)}</pre>`;

/** @param {Record<string, unknown>} facts those with no value are left out */
export const facts = (facts) =>
  html`<dl class="facts">
    ${Object.entries(facts).map(([name, value]) => (value ? html`<div><dt>${name}</dt><dd>${value}</dd></div>` : nothing))}
  </dl>`;

/** On a phone each row becomes a card. @param {string[]} columns @param {unknown[][]} rows */
export const table = (columns, rows) =>
  html`<table class="list">
    <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>
      ${rows.map((cells) => html`<tr>${cells.map((cell, index) => html`<td data-label=${columns[index]}><div>${cell}</div></td>`)}</tr>`)}
    </tbody>
  </table>`;

/** @param {number} millis */
export function duration(millis) {
  if (millis < 1000) {
    return `${Math.round(millis)} ms`;
  }
  const [size, unit] = millis < 120e3 ? [1e3, "s"] : millis < 7200e3 ? [60e3, "min"] : [3600e3, "h"];
  return `${(millis / size).toFixed(1)} ${unit}`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} time */
export const when = (time) => html`<time datetime=${time}>${CLOCK.format(new Date(time))}</time>`;

/** @param {Json[]} usages */
export function spent(usages) {
  const [input, output, cost] = ["inputTokens", "outputTokens", "cost"].map((field) =>
    usages.reduce((sum, usage) => sum + (usage[field] ?? 0), 0),
  );
  const price = cost ? `, cost ${Number(cost.toPrecision(3))}` : "";
  return input + output ? `${input.toLocaleString()} in, ${output.toLocaleString()} out${price}` : "";
}

/** @param {Json} run */
export const took = (run) => (run.endedAt ? duration(Date.parse(run.endedAt) - Date.parse(run.createdAt)) : "");
