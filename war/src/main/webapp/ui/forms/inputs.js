import { asText } from "../api/json.js";
import { options, submitOnEnter } from "../parts/controls.js";
import { html, live, nothing } from "../vendor.js";
import { choicesOf, isNeeded } from "./shape.js";

/** @type {Record<string, string>} */
const TYPES = { date: "date", time: "time", offsetTime: "time", dateTime: "datetime-local", offsetDateTime: "datetime-local", email: "email", uri: "url" };

/** @param {Json} choice */
const wordFor = (choice) => (typeof choice === "boolean" ? (choice ? "Yes" : "No") : asText(choice));

/**
 * The control for a single value. The browser checks what it can, and the server checks the rest.
 * @param {Shape} shape @param {Json} draft @param {(draft: Json) => void} set @param {string} id @param {boolean} alone
 */
export function inputFor(shape, draft, set, id, alone) {
  const { kind, schema } = shape;
  const [needed, hint, text] = [isNeeded(shape), `${id}-hint`, live(draft ?? "")];
  const typed = (/** @type {Json} */ event) => set(event.target.value);
  const limit = (/** @type {Json} */ value) => (value === undefined ? nothing : asText(value));
  if (kind === "choice") {
    return html`<select id=${id} ?required=${needed} aria-describedby=${hint} @change=${typed}>
      ${options([["", ""], ...choicesOf(shape).map((choice, index) => /** @type {[string, string]} */ ([String(index), wordFor(choice)]))], draft ?? "")}
    </select>`;
  } else if (kind === "number") {
    return html`<input id=${id} type="number" ?required=${needed} aria-describedby=${hint} .value=${text} @input=${typed}
      step=${schema.type === "integer" ? "1" : "any"} min=${limit(schema.minimum)} max=${limit(schema.maximum)} />`;
  } else if (kind === "file") {
    return html`<input id=${id} type="file" ?required=${needed && !draft} aria-describedby=${hint} @change=${(/** @type {Json} */ event) => read(event.target.files[0], set)} />
      ${draft ? html`<small>${draft.name} is attached.</small>` : nothing}`;
  } else if (kind === "json" || (kind === "text" && !schema.format && (alone || schema.maxLength > 200))) {
    return html`<textarea id=${id} rows="2" dir="auto" ?required=${needed} aria-describedby=${hint} .value=${text} @input=${typed}
      minlength=${limit(schema.minLength)} @keydown=${alone && kind === "text" ? submitOnEnter : nothing}></textarea>`;
  }
  return html`<input id=${id} type=${TYPES[kind] ?? TYPES[schema.format] ?? "text"} dir="auto" ?required=${needed} aria-describedby=${hint}
    .value=${text} @input=${typed} minlength=${limit(schema.minLength)} />`;
}

/** @param {File | undefined} file @param {(draft: Json) => void} set */
function read(file, set) {
  if (!file) {
    return set(undefined);
  }
  const reader = new FileReader();
  reader.onload = () => set({ name: file.name, base64: String(reader.result).replace(/^[^,]*,/, "") });
  reader.readAsDataURL(file);
}
