import assert from "node:assert/strict";
import { test } from "node:test";
import { conversationOf } from "../../../../../war/src/main/webapp/ui/run/conversation.js";
import { RunModel } from "../../../../../war/src/main/webapp/ui/run/model.js";

const NOON = Date.parse("2030-01-01T12:00:00Z");

/** A model that has been told these steps, with a clock that the test moves. */
function told(steps, run = {}) {
  const clock = { now: 5 };
  const model = new RunModel("r", () => clock.now);
  const tell = (more, seq, at = 0) =>
    model.apply({
      run: { agent: "shop", output: null, ...run },
      seq,
      now: new Date(NOON + at).toISOString(),
      steps: more.map((step, order) => ({ parent: "", order, agent: "shop", status: "completed", millis: 0, ...step })),
    });
  tell([{ id: "", parent: null, kind: "agent" }, ...steps], 10);
  return { model, clock, tell };
}

const lines = (model) => conversationOf(model).map((entry) => entry.text ?? entry.type);

test("only a running step's time and an open wait's go on, by the server's clock", () => {
  const wait = { status: "open", millis: 100 };
  const { model, clock, tell } = told([{ id: "a", status: "running", millis: 40 }, { id: "b", status: "waiting", millis: 7, waits: [wait] }]);
  const times = () => [model.workOf(model.step("a")), model.workOf(model.step("b")), model.lengthOf(model.step("b"), wait)];

  clock.now += 1000;
  assert.deepEqual(times(), [1040, 7, 1100]);

  tell([], 10, 60_000); // the computer has slept
  assert.deepEqual(times(), [60_040, 7, 60_100]);
});

test("an answer that was overtaken changes nothing", () => {
  const { model, tell } = told([{ id: "a" }]);
  tell([{ id: "a", status: "running" }], 9);
  assert.equal(model.step("a").status, "completed");
});

test("steps follow the step that they are in, however they arrived", () => {
  const { model } = told([{ id: "b/1", parent: "b", order: 3 }, { id: "a/1", parent: "a", order: 4 }, { id: "b", order: 2 }, { id: "a", order: 1 }]);
  assert.deepEqual(model.rows.map(({ step, depth }) => `${step.id} ${depth}`), ["a 0", "a/1 1", "b 0", "b/1 1"]);
});

test("streamed text is marked where it was missed, is dropped on a retry, and gives way to the stored text", () => {
  const { model, tell } = told([{ id: "round0", kind: "model", status: "running" }]);
  const delta = (offset, text) => model.hear({ type: "text.delta", data: { step: "round0", offset, text } });

  delta(20, "so ");
  delta(23, "far");
  assert.deepEqual(lines(model), ["…so far", "activity"]);

  model.hear({ type: "text.reset", data: { step: "round0" } });
  delta(0, "Anew");
  assert.deepEqual(lines(model), ["Anew", "activity"]);

  tell([{ id: "round0", kind: "model", text: "Anew, and whole" }], 11);
  assert.deepEqual(lines(model), ["Anew, and whole"]);
});

test("an answer takes the place of its reply, and one that was sent back is not shown", () => {
  const { model } = told([
    { id: "round0", kind: "model", text: "Draft" },
    { id: "round0/end", kind: "answer", status: "sent_back" },
    { id: "round1", kind: "model", text: "Raw" },
    { id: "round1/end", kind: "answer", text: "Edited" },
  ], { output: "Edited" });
  assert.deepEqual(lines(model), ["sentBack", "Edited"]);
});

test("a router's own output is added, and a structured one takes the place of its JSON", () => {
  const said = (text) => [{ id: "round0/end", kind: "answer", text }];
  assert.deepEqual(lines(told(said("Mine"), { output: "The router's" }).model), ["Mine", "The router's"]);
  assert.deepEqual(lines(told(said('{"a": 1}'), { output: { a: 1 } }).model), ["value"]);
  assert.deepEqual(lines(told(said("Mine"), { output: { a: 1 } }).model), ["Mine", "value"]);
});

test("many completed calls are one line, which hides no other", () => {
  const calls = Array.from({ length: 9 }, (_, index) => ({ id: `call${index}`, kind: "tool", status: index === 6 ? "failed" : "completed" }));
  assert.deepEqual(lines(told(calls).model), ["calls", "call", "call", "call"]);
});
