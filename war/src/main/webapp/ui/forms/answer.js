// A draft is what has been typed into a form: text for a single field, an object for a record, an array for a list, an array of
// {key, value} for a map, and {variant, value} for one of several kinds. Where nothing has been typed it is absent.
import { exactly, parse } from "../api/json.js";
import { choicesOf, fieldsOf, isNeeded, itemOf, variantsOf } from "./shape.js";

/**
 * The value that a draft stands for; undefined for an optional field that is left out.
 * @param {Shape} shape @param {Json} draft @returns {Json}
 */
export function answerOf(shape, draft) {
  if (shape.kind === "constant") {
    return shape.schema.enum[0];
  } else if (isEmpty(draft) && !(isNeeded(shape) && ["record", "list", "map"].includes(shape.kind))) {
    return shape.required && shape.nullable ? null : undefined;
  }
  switch (shape.kind) {
    case "record":
      return Object.fromEntries(fieldsOf(shape).map(([name, field]) => [name, answerOf(field, partOf(draft, name))]));
    case "list":
      return itemsOf(shape, draft).map((item) => answerOf(itemOf(shape), item));
    case "map":
      return mapOf(itemsOf(shape, draft).map((entry) => [entry?.key ?? "", answerOf(itemOf(shape), entry?.value)]));
    case "variants":
      return answerOf(variantsOf(shape)[draft.variant], draft.value);
    case "choice":
      return choicesOf(shape)[draft];
    case "number":
      return exactly(draft.replace(/^(-?)0*(?=\d)/, "$1").replace(/^(-?)\./, "$10."));
    case "time":
    case "dateTime":
      return withSeconds(draft);
    case "offsetTime":
      return withSeconds(draft) + offsetAt(new Date());
    case "offsetDateTime":
      return withSeconds(draft) + offsetAt(new Date(draft));
    case "file":
      return draft.base64;
    case "json":
      return jsonOf(draft);
    default:
      return draft;
  }
}

/** @param {Json} draft @param {string | number} name */
export const partOf = (draft, name) => (draft && Object.hasOwn(draft, name) ? draft[name] : undefined);

/** A list that must have items begins with as many empty ones. @param {Shape} shape @param {Json} draft @returns {Json[]} */
export const itemsOf = (shape, draft) =>
  draft ?? Array.from({ length: isNeeded(shape) ? Math.min(20, shape.schema.minItems ?? shape.schema.minProperties ?? 0) : 0 }, () => null);

/** @param {Json} draft */
const isEmpty = (draft) => draft === undefined || draft === null || draft.length === 0 || draft.variant === "";

/** @param {string} time */
const withSeconds = (time) => (/(^|T)\d\d:\d\d$/.test(time) ? `${time}:00` : time);

/** @param {Date} date */
function offsetAt(date) {
  const minutes = -date.getTimezoneOffset();
  const parts = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(Math.abs(part)).padStart(2, "0"));
  return `${minutes < 0 ? "-" : "+"}${parts.join(":")}`;
}

/** @param {[string, Json][]} entries */
function mapOf(entries) {
  const twice = entries.find(([key], index) => entries.findIndex(([other]) => other === key) < index);
  if (twice) {
    throw new Error(`The name "${twice[0]}" is there twice.`);
  }
  return Object.fromEntries(entries);
}

/** @param {string} text */
function jsonOf(text) {
  try {
    return parse(text);
  } catch (/** @type {Json} */ error) {
    throw new Error(`This is not JSON: ${text.slice(0, 60)}. Text needs double quotes around it.`, { cause: error });
  }
}
