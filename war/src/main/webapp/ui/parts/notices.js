import { html, nothing } from "../vendor.js";

/** @param {string} state @param {string} [label] */
export const badge = (state, label = state === "unknown" ? "outcome unknown" : state.replaceAll("_", " ")) =>
  html`<span class="badge ${state}">${label}</span>`;

/** @param {string} title @param {unknown} advice @param {1 | 2} [level] is 1 if it is all that the page has */
export const empty = (title, advice, level = 2) =>
  html`<div class="empty">${level === 1 ? html`<h1>${title}</h1>` : html`<h2>${title}</h2>`}<p>${advice}</p></div>`;

/** Something that has just gone wrong. @param {unknown} message @param {string} [subject] */
export const trouble = (message, subject) =>
  html`<p class="trouble" role="alert">${subject ? html`<strong>${subject}</strong> ` : nothing}${message}</p>`;
