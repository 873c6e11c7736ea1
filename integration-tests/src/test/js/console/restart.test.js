import assert from "node:assert/strict";
import { test } from "node:test";
import { control, user } from "./browser.js";

test("the console says that the server is away, and goes on by itself after a crash", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Hold");
  await ann.until(".call .running");

  await control("kill");
  await ann.until(".notice.away", "The server cannot be reached.");
  await ann.say("Say still here");
  await ann.see("Sending…");
  await ann.inspect("away");
  await control("start");

  await ann.until(".call", "outcome unknown");
  await ann.until(".said", "still here");
  await ann.find(".notice.away").waitFor({ state: "detached" });
  assert.equal((await ann.api("runs")).runs.length, 2);
});
