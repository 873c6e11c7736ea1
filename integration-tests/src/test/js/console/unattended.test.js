import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { admin, user } from "./browser.js";

test("a trigger is paused, run by hand and resumed, and its run's end is delivered", async () => {
  const operator = await admin();
  await operator.follow("Triggers");
  const row = operator.find("tr", "leap-day");
  await operator.see("0 2 29 2 * in Europe/Oslo", row);
  await operator.press("Pause", row);
  await operator.see("paused", row);
  await operator.press("Run now", row);
  await operator.see("completed", row);
  await operator.inspect("triggers");
  await operator.press("Resume", row);
  await operator.button("Pause", row).waitFor();

  await operator.follow("leap-day");
  await operator.until("tr", "Check the calendar.");
  await operator.follow("Deliveries");
  await operator.until("tr", "It could not be reached");
  await operator.inspect("deliveries");
});

test("the chat takes a file, keeps it through a reload, and offers it again", async () => {
  const ann = await user("customer");
  await ann.open("chat/calendar");
  await ann.page.getByRole("heading", { name: "calendar" }).waitFor();
  await ann.find("input[type=file]").setInputFiles({ name: "<b>März.html", mimeType: "text/html", buffer: Buffer.from("<b>text</b>") });
  await ann.button("Remove <b>März.html").waitFor();
  await ann.page.reload();
  await ann.button("Remove <b>März.html").waitFor();
  await ann.say("Look at this");
  await ann.until(".run-line", "completed");
  await ann.inspect("chat-files");

  const saved = ann.page.waitForEvent("download");
  await ann.find(".sent button", "März.html").click();
  assert.equal(await readFile(await (await saved).path(), "utf8"), "<b>text</b>");
});
