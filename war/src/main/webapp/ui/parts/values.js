import { asText, isObject } from "../api/json.js";
import { html } from "../vendor.js";

/** Text as it is, and any other value as JSON. @param {Json} value */
export const code = (value) => html`<pre tabindex="0" dir="auto">${asText(value, 2)}</pre>`;

/** A value for somebody who is no programmer: a record as its fields, and a list as its items. @param {Json} value @returns {unknown} */
export function plainValue(value) {
  if (!isObject(value) || !Object.keys(value).length) {
    return html`<span class="value" dir="auto">${value === "" ? '""' : asText(value)}</span>`;
  }
  return Array.isArray(value)
    ? html`<ol class="value">${value.map((item) => html`<li>${plainValue(item)}</li>`)}</ol>`
    : html`<dl class="value">${Object.entries(value).map(([name, field]) => html`<dt>${name}</dt><dd>${plainValue(field)}</dd>`)}</dl>`;
}
