import { post, url } from "./api.js";
import { badge, code, when } from "./parts.js";
import { html, nothing } from "./vendor.js";

/** @param {Json} schema */
const isPlain = (schema) => ["string", "number", "integer", "boolean"].includes(schema.type);

/** @param {Json} schema */
const isFlat = (schema) => schema.properties && Object.values(schema.properties).every(isPlain);

/** @param {string} name @param {Json} schema @param {boolean} required */
function field(name, schema, required) {
  const choices = schema.enum ?? (schema.type === "boolean" ? [true, false] : undefined);
  const input = choices
    ? html`<select name=${name} ?required=${required}>
        <option></option>
        ${choices.map((/** @type {Json} */ choice) => html`<option>${choice}</option>`)}
      </select>`
    : html`<input name=${name} ?required=${required} type=${/number|integer/.test(schema.type) ? "number" : "text"} step="any" />`;
  return html`<label>${name}${isPlain(schema) ? "" : ", as JSON"} ${input}</label>`;
}

/** @param {Json} schema @param {FormData} form */
function read(schema, form) {
  const value = (/** @type {string} */ name, /** @type {Json} */ of) =>
    of.type === "string" ? form.get(name) : JSON.parse(String(form.get(name)));
  return isFlat(schema)
    ? Object.fromEntries(Object.entries(schema.properties).filter(([name]) => form.get(name)).map(([name, of]) => [name, value(name, of)]))
    : value("Answer", schema);
}

/**
 * An approval or a question, with the means to answer it.
 * @param {Json} wait @param {Page} page @param {() => unknown} answered @param {unknown} [about]
 */
export function waitCard(wait, page, answered, about) {
  const answer = (/** @type {Json} */ value) => post(url`runs/${wait.runId}/waits/${wait.id}`, { answer: value }).then(answered);
  const schema = wait.schema ?? {};
  const controls = {
    approval: () => html`<div class="actions">
      <button class="primary" @click=${page.act(() => answer(true))}>Approve</button>
      <button @click=${page.act(() => answer(false))}>Deny</button>
    </div>`,
    question: () => html`<form class="fields" @submit=${page.act((event) => answer(read(schema, new FormData(event.target))))}>
      ${isFlat(schema)
        ? Object.entries(schema.properties).map(([name, of]) => field(name, of, schema.required?.includes(name)))
        : field("Answer", schema, true)}
      <button class="primary">Answer</button>
    </form>`,
  };
  return html`<section class="card wait">
    <p class="muted">
      ${badge("waiting", wait.kind)} ${about} ${wait.roles?.length ? `For ${wait.roles.join(" or ")}.` : nothing}
      ${wait.expiresAt ? html`Until ${when(wait.expiresAt)}.` : nothing}
    </p>
    <p class="prompt" dir="auto">${wait.prompt}</p>
    ${wait.tool && wait.kind === "approval" ? code(`${wait.tool} ${JSON.stringify(wait.arguments, null, 2)}`) : nothing}
    ${controls[/** @type {keyof typeof controls} */ (wait.kind)]?.()}
  </section>`;
}
