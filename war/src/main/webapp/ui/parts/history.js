import { sentenceOf } from "../run/words.js";
import { html, nothing } from "../vendor.js";
import { when } from "./format.js";

/** A step's retries and other incidents. @param {Json[] | undefined} history */
export const historyList = (history) =>
  history?.length
    ? html`<ol class="history">${history.map((incident) => html`<li>${when(incident.time)} <span dir="auto">${sentenceOf(incident)}</span></li>`)}</ol>`
    : nothing;
