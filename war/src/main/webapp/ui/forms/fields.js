import { options } from "../parts/controls.js";
import { html, nothing } from "../vendor.js";
import { itemsOf, partOf } from "./answer.js";
import { hintOf, labelOf } from "./hints.js";
import { inputFor } from "./inputs.js";
import { fieldsOf, isNeeded, itemOf, nameOfVariant, shapeOf, variantsOf } from "./shape.js";

/** A place in a form's draft. */
export class Slot {
  /** @param {string} id @param {() => Json} get @param {(draft: Json) => void} set */
  constructor(id, get, set) {
    this.id = id;
    this.get = get;
    this.set = set;
  }

  /** @param {string} name @param {number} [index] stands for the name in the id */
  field(name, index) {
    return new Slot(`${this.id}-${index ?? name}`, () => partOf(this.get(), name), (draft) => this.set({ ...this.get(), [name]: draft }));
  }

  /** @param {Shape} list @param {number} index */
  item(list, index) {
    const items = () => itemsOf(list, this.get());
    return new Slot(`${this.id}-${index}`, () => items()[index], (draft) => this.set(items().with(index, draft ?? null)));
  }
}

/**
 * The fields for a value of any shape.
 * @param {string} label @param {Shape} shape @param {Slot} slot @param {boolean} [alone] whether it is the whole answer @returns {unknown}
 */
export function fieldFor(label, shape, slot, alone = false) {
  const title = html`${label}${isNeeded(shape) ? nothing : html` <small>(optional)</small>`}`;
  const hint = html`<small id="${slot.id}-hint">${hintOf(shape)}</small>`;
  switch (shape.kind) {
    case "constant":
      return nothing;
    case "record":
      return alone ? html`${hint}${record(label, shape, slot)}` : html`<fieldset><legend>${title}</legend>${hint}${record(label, shape, slot)}</fieldset>`;
    case "list":
    case "map":
      return html`<fieldset><legend>${title}</legend>${hint}${items(label, shape, slot)}</fieldset>`;
    case "variants":
      return html`<fieldset><legend>${title}</legend>${hint}${variants(label, shape, slot)}</fieldset>`;
    default:
      return html`<div class="field"><label for=${slot.id}>${title}</label>${inputFor(shape, slot.get(), slot.set, slot.id, alone)}${hint}</div>`;
  }
}

/** @param {string} words @param {() => void} change */
const button = (words, change) => html`<button type="button" class="small" @click=${change}>${words}</button>`;

/** An optional record has no fields until it is added, which also ends one that holds its own kind. @param {string} label @param {Shape} shape @param {Slot} slot */
function record(label, shape, slot) {
  const present = isNeeded(shape) || Boolean(slot.get());
  return html`${isNeeded(shape) ? nothing : button(`${present ? "Leave out" : "Add"} ${label.toLowerCase()}`, () => slot.set(present ? undefined : {}))}
    ${present ? fieldsOf(shape).map(([name, field], index) => fieldFor(labelOf(name), field, slot.field(name, index))) : nothing}`;
}

/** @param {string} label @param {Shape} shape @param {Slot} slot */
function items(label, shape, slot) {
  const now = () => itemsOf(shape, slot.get());
  const one = (/** @type {Json} */ _, /** @type {number} */ index) => {
    const [name, item] = [`${label} ${index + 1}`, slot.item(shape, index)];
    return html`<div class="item">
      ${shape.kind === "map"
        ? html`${fieldFor(`${name}: name`, shapeOf({ type: "string" }, {}, true), item.field("key"))}${fieldFor(`${name}: value`, itemOf(shape), item.field("value"))}`
        : fieldFor(name, itemOf(shape), item)}
      <button type="button" class="small" aria-label="Remove ${name}" @click=${() => slot.set(now().toSpliced(index, 1))}>Remove</button>
    </div>`;
  };
  const full = now().length >= (shape.schema.maxItems ?? shape.schema.maxProperties ?? Infinity);
  return html`${now().map(one)}${full ? nothing : button(`Add to ${label.toLowerCase()}`, () => slot.set([...now(), null]))}`;
}

/** @param {string} label @param {Shape} shape @param {Slot} slot */
function variants(label, shape, slot) {
  const [all, chosen] = [variantsOf(shape), slot.get()?.variant ?? ""];
  const choices = all.map((variant, index) => /** @type {[string, string]} */ ([String(index), nameOfVariant(variant, index)]));
  return html`<div class="field">
      <label for=${slot.id}>Kind of ${label.toLowerCase()}</label>
      <select id=${slot.id} ?required=${isNeeded(shape)} @change=${(/** @type {Json} */ event) => slot.set({ ...slot.get(), variant: event.target.value, value: undefined })}>
        ${options([["", ""], ...choices], chosen)}
      </select>
    </div>
    ${chosen === "" ? nothing : fieldFor(label, all[chosen], slot.field("value"), true)}`;
}
