import { drafts } from "../state/drafts.js";
import { html } from "../vendor.js";
import { answerOf } from "./answer.js";
import { Slot, fieldFor } from "./fields.js";
import { shapeOf } from "./shape.js";

/**
 * A form for a value that fits a schema. What is typed into it is a draft under its name, and so belongs to it alone.
 * @param {Json} schema @param {Page} page @param {string} name @param {(key: string, answer: Json) => unknown} send
 */
export function questionForm(schema, page, name, send) {
  const shape = shapeOf(schema, schema, true);
  const slot = new Slot(`${name}-answer`, () => drafts.get(name), (draft) => {
    drafts.set(name, draft);
    page.redraw();
  });
  return html`<form class="question" @submit=${page.actions.handler(name, (key) => send(key, answerOf(shape, slot.get())), { inPlace: true })}>
    ${fieldFor("Your answer", shape, slot, true)}
    <button class="primary" aria-disabled=${page.actions.isUnderWay(name)}>Answer</button>
  </form>`;
}

/** What has been typed into a form so far, as the value that it would send. @param {Json} schema @param {string} name */
export function typedInto(schema, name) {
  const draft = drafts.get(name);
  try {
    return draft && answerOf(shapeOf(schema, schema, true), draft);
  } catch {
    return draft; // it is not valid as it stands
  }
}
