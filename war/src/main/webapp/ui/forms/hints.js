import { asText } from "../api/json.js";

/** @type {Record<string, (limit: string) => string>} */
const LIMITS = {
  minimum: (limit) => `At least ${limit}.`,
  exclusiveMinimum: (limit) => `More than ${limit}.`,
  maximum: (limit) => `At most ${limit}.`,
  exclusiveMaximum: (limit) => `Less than ${limit}.`,
  multipleOf: (limit) => `In steps of ${limit}.`,
  minLength: (limit) => (limit === "1" ? "" : `At least ${limit} characters.`),
  maxLength: (limit) => `At most ${limit} ${limit === "1" ? "character" : "characters"}.`,
  minItems: (limit) => `At least ${limit}.`,
  maxItems: (limit) => `At most ${limit}.`,
  minProperties: (limit) => `At least ${limit}.`,
  maxProperties: (limit) => `At most ${limit}.`,
};

/** @type {Record<string, string>} */
const FORMATS = { duration: "Such as PT1H30M for an hour and a half, or P3D for three days.", uuid: "A UUID." };

/** A field's description and its limits, in words. @param {Shape} shape */
export function hintOf({ kind, schema }) {
  const described = kind === "time" || kind === "dateTime" ? schema.description.replace(/Such as \S+$/, "").trim() : schema.description;
  const limits = [schema, ...(schema.allOf ?? [])].flatMap((part) => [
    ...Object.entries(LIMITS).map(([keyword, words]) => keyword in part && words(asText(part[keyword]))),
    part.pattern && part.pattern !== "\\S" && schema.format !== "email" && `Must match ${part.pattern.replace(/^\^\(\?[ius]*:(.*)\)\$$/s, "$1")}.`,
  ]);
  return [
    described?.replace(/(?<![.?!。])$/, (/** @type {string} */ _, /** @type {number} */ length) => (length ? "." : "")),
    schema.type === "integer" && "A whole number.",
    kind.startsWith("offset") && "In your own time zone.",
    kind === "json" && "As JSON.",
    FORMATS[schema.format],
    ...limits,
  ].filter(Boolean).join(" ");
}

/** "deliveryDate" and "delivery_date" both read "Delivery date". @param {string} name */
export const labelOf = (name) =>
  name.replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (capital) => ` ${capital.toLowerCase()}`).replaceAll("_", " ").replace(/^\p{Ll}/u, (first) => first.toUpperCase());
