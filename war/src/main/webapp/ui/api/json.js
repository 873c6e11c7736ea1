/**
 * Reads JSON. A number with more digits than JavaScript keeps stays as it was written, so that an approver sees the true amount or id.
 * @param {string} text @returns {Json}
 */
export function parse(text) {
  if (!/[\d.]{16}/.test(text)) {
    return JSON.parse(text);
  }
  /** @type {(key: string, value: Json, context?: {source: string}) => Json} */
  const keep = (_, value, context) => (typeof value === "number" && context && context.source.length > 15 ? exactly(context.source) : value);
  return JSON.parse(text, keep);
}

/** A number that is written to JSON digit for digit. @param {string} digits */
export const exactly = (digits) => (String(Number(digits)) === digits ? Number(digits) : (JSON.rawJSON?.(digits) ?? Number(digits)));

/** @param {Json} value */
export const numberOf = (value) => Number(value?.rawJSON ?? value ?? 0);

/** @param {Json} value */
export const isObject = (value) => typeof value === "object" && value !== null && !JSON.isRawJSON?.(value);

/** Text as it is, and any other value as JSON. @param {Json} value @param {number} [indent] */
export const asText = (value, indent) => (typeof value === "string" ? value : JSON.stringify(value, null, indent));
