import assert from "node:assert/strict";
import { test } from "node:test";
import { answerOf } from "../../../../../war/src/main/webapp/ui/forms/answer.js";
import { hintOf, labelOf } from "../../../../../war/src/main/webapp/ui/forms/hints.js";
import { shapeOf } from "../../../../../war/src/main/webapp/ui/forms/shape.js";

const shape = (schema) => shapeOf(schema, schema, true);
const sent = (schema, draft) => JSON.stringify(answerOf(shape(schema), draft));
const record = (properties, ...required) => ({ type: "object", properties, required });

test("an empty field is left out if it is optional, and is null if it is only nullable", () => {
  const schema = record({ a: { type: "string" }, b: { type: ["integer", "null"] }, c: { type: "array" }, constructor: { type: "string" } }, "b", "c");
  assert.equal(sent(schema, { a: "" }), '{"b":null,"c":[]}');
});

test("a record that holds its own kind goes as deep as was typed", () => {
  const node = record({ name: { type: "string" }, next: { anyOf: [{ $ref: "#/$defs/Node" }, { type: "null" }] } }, "name");
  assert.equal(sent({ ...node, $defs: { Node: node } }, { name: "a", next: { name: "b" } }), '{"name":"a","next":{"name":"b"}}');
});

test("numbers, choices and times are sent as the server reads them", () => {
  assert.deepEqual(["007", ".5", "-.5", "0"].map((typed) => sent({ type: "number" }, typed)), ["7", "0.5", "-0.5", "0"]);
  assert.equal(sent({ type: "boolean" }, "1"), "false");
  assert.equal(sent({ type: "boolean", const: true }, "0"), "true");
  assert.equal(sent({ type: "number", enum: [10, 20] }, "1"), "20");
  assert.equal(sent({ type: "string", description: "Such as 14:30:00" }, "09:05"), '"09:05:00"');
  assert.equal(sent({ type: "string", description: "Such as 2030-01-31T14:30:00" }, "2030-02-01T09:05"), '"2030-02-01T09:05:00"');
});

test("what cannot be sent as it was typed is refused with the reason", () => {
  assert.throws(() => sent({}, "plain words"), /not JSON: plain words/);
  const map = { type: "object", additionalProperties: { type: "string" } };
  assert.throws(() => sent(map, [{ key: "a", value: "1" }, { key: "a", value: "2" }]), /"a" is there twice/);
});

test("names and limits are put into words", () => {
  assert.deepEqual(["deliveryDate", "delivery_date", "homeURL", "地址"].map(labelOf), ["Delivery date", "Delivery date", "HomeURL", "地址"]);
  assert.equal(hintOf(shape({ type: "number", description: "In euros", exclusiveMinimum: 0, allOf: [{ maximum: 9 }] })), "In euros. More than 0. At most 9.");
});
