import { html } from "../vendor.js";

/** @param {string} path */
const icon = (path) => html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path}></path></svg>`;

export const pencil = icon("M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.5 4.2l2.3 2.3");
export const bin = icon("M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9");
