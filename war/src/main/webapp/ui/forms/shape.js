import { asText, isObject } from "../api/json.js";

/** @type {Record<string, Shape["kind"]>} */
const FORMATS = { date: "date", time: "offsetTime", "date-time": "offsetDateTime" };

/** JSON Schema has no format for a time without an offset, so the server describes those by an example. @type {[RegExp, Shape["kind"]][]} */
const EXAMPLES = [
  [/Such as \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/, "dateTime"],
  [/Such as \d\d:\d\d:\d\d$/, "time"],
];

/**
 * Says what kind of field a schema needs.
 * @param {Json} given @param {Json} root @param {boolean} required @returns {Shape}
 */
export function shapeOf(given, root, required) {
  const { $ref, anyOf, ...own } = isObject(given) ? given : {};
  if ($ref) {
    return shapeOf({ ...root.$defs?.[$ref.replace("#/$defs/", "")], ...own }, root, required);
  }
  const alternatives = anyOf?.filter((/** @type {Json} */ each) => each.type !== "null");
  const types = [own.type ?? []].flat();
  const nullable = types.includes("null") || alternatives?.length < anyOf?.length;
  if (alternatives?.length === 1) {
    return { ...shapeOf({ ...alternatives[0], ...own }, root, required), nullable };
  }
  const schema = { ...own, anyOf: alternatives, type: types.find((type) => type !== "null") };
  return { kind: kindOf(schema, required && !nullable), schema, root, nullable, required };
}

/** @param {Json} schema @param {boolean} needed @returns {Shape["kind"]} */
function kindOf(schema, needed) {
  if (schema.anyOf) {
    return "variants";
  } else if (needed && schema.enum?.length === 1) {
    return "constant";
  } else if (schema.enum || schema.type === "boolean") {
    return "choice";
  }
  switch (schema.type) {
    case "string":
      return schema.contentEncoding === "base64"
        ? "file"
        : (FORMATS[schema.format] ?? EXAMPLES.find(([example]) => example.test(schema.description ?? ""))?.[1] ?? "text");
    case "number":
    case "integer":
      return "number";
    case "array":
      return "list";
    case "object":
      return schema.properties ? "record" : isObject(schema.additionalProperties) ? "map" : "json";
    default:
      return "json";
  }
}

/** Whether it must be filled in. @param {Shape} shape */
export const isNeeded = (shape) => shape.required && !shape.nullable;

/** @param {Shape} record @returns {[string, Shape][]} */
export const fieldsOf = ({ schema, root }) =>
  Object.entries(schema.properties).map(([name, field]) => [name, shapeOf(field, root, schema.required?.includes(name) ?? false)]);

/** What a list or a map holds. @param {Shape} shape */
export const itemOf = ({ schema, root }) => shapeOf(schema.items ?? schema.additionalProperties, root, true);

/** @param {Shape} shape @returns {Shape[]} */
export const variantsOf = ({ schema, root }) => schema.anyOf.map((/** @type {Json} */ variant) => shapeOf(variant, root, true));

/** A variant goes by its tag. @param {Shape} variant @param {number} index */
export function nameOfVariant(variant, index) {
  const tag = variant.kind === "record" && fieldsOf(variant).find(([, field]) => field.kind === "constant");
  return tag ? asText(tag[1].schema.enum[0]) : (variant.schema.description ?? `Kind ${index + 1}`);
}

/** @param {Shape} shape @returns {Json[]} */
export const choicesOf = ({ schema }) =>
  "const" in schema ? [schema.const] : (schema.enum?.filter((/** @type {Json} */ choice) => choice !== null) ?? [true, false]);
