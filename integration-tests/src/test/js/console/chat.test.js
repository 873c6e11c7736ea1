import assert from "node:assert/strict";
import { test } from "node:test";
import { admin, arrive, env, user } from "./browser.js";

test("a visitor is asked for the token, and told when it is wrong", async () => {
  const visitor = await arrive(env.TOKEN, "#/runs");
  await visitor.signIn("wrong");
  await visitor.until(".trouble", "token");
  await visitor.inspect("sign-in");
  await visitor.signIn();
  await visitor.until("h1", "Runs");
});

test("with the examples, a newcomer approves the support desk's refund", async () => {
  const newcomer = await admin();
  await newcomer.begin("support-desk", "I want a refund of 150 for order A-1001");
  await newcomer.see("Refund over 100?");
  await newcomer.see("Demo model");
  await newcomer.inspect("chat-approval");
  await newcomer.press("Approve");
  await newcomer.until(".run-line .completed");
  await newcomer.page.reload();
  await newcomer.see("Approved by admin");
});

test("Markdown is shown as it was meant, and no text is markup", async () => {
  const ann = await user("customer");
  await ann.begin("shop", `Say <b>typed</b> **Bold**, 10~20°C, tomorrow 12~22°C, ~~never~~
## Today
- [x] packed
- [ ] sent

| Article | Price |
| --- | ---: |
| Lamp | 12.50 |

[link](javascript:alert(1)) ![pixel](http://localhost/pixel.png) <img src=x onerror="alert(1)"><script>alert(1)</script>`);
  await ann.until(".run-line .completed");
  assert.deepEqual(await ann.find(".said del").allInnerTexts(), ["never"]);
  assert.deepEqual(await ann.find(".said li").allInnerTexts(), ["☑ packed", "☐ sent"]);
  assert.match(await ann.find(".said").innerText(), /<b>typed<\/b> Bold, 10~20°C, tomorrow 12~22°C.*<script>/s);
  assert.equal(await ann.find('main :is(img, script, b, a[href^="javascript"])').count(), 0);
  await ann.inspect("chat-markdown");
});

test("a hanging model shows its retries, its text and a clock that moves, whatever the browser's time", async () => {
  const ann = await user("customer");
  await ann.page.clock.setSystemTime("2001-01-01");
  await ann.begin("shop", "Hang");
  await ann.until(".said em", "so");
  await ann.until(".activity", "retried 2×");
  await ann.see("Tried the model 'clerk' again after: The provider answered 503.");
  const shown = await ann.find(".activity [role=timer]").innerText();
  assert.match(shown, /^[\d.]+ m?s$/);
  await ann.page.waitForFunction((before) => document.querySelector(".activity [role=timer]").textContent !== before, shown);
  await ann.inspect("chat-hanging");
  await ann.press("Stop");
  await ann.until(".run-line .cancelled");
});

test("a call that is stopped says so, and the totals count while it runs", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Hold");
  await ann.until(".call .running");
  await ann.see("Counting the stock");
  await ann.until(".run-line", /running.*400 in, 25 out/s);
  await ann.press("Stop");
  await ann.until(".call .stopped");
  await ann.follow("Steps");
  await ann.until(".step.tool.stopped");
});

test("a failure says what to do, and Retry mends it", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Break");
  await ann.see("has run out of credit");
  await ann.inspect("chat-failure");
  await ann.press("Retry");
  await ann.until(".said", "Mended.");
  assert.equal(await ann.find(".failed, .ending").filter({ visible: true }).and(ann.find("article *")).count(), 0);
});

test("a message whose reply is lost pays once, and two quick ones are one session", async () => {
  const ann = await user("customer");
  await ann.loseReplyTo("**/api/runs");
  await ann.begin("shop", "Pay");
  await ann.say("Say thanks");
  await ann.until(".said", "thanks");
  assert.deepEqual(await ann.find(".asked").allInnerTexts(), ["Pay", "Say thanks"]);
  const { runs } = await ann.api("runs");
  assert.deepEqual(runs.map((run) => run.input), ["Say thanks", "Pay"]);
  assert.equal(runs[0].sessionId, runs[1].sessionId);
});

test("a message that is refused is kept, and can be edited", async () => {
  const ann = await user("customer");
  await ann.page.route("**/api/runs", (route) => route.fulfill({ status: 429, json: { detail: "Too many runs wait." } }), { times: 1 });
  await ann.begin("shop", "Say much");
  await ann.follow("Runs");
  await ann.follow("Show it");
  await ann.see("Too many runs wait.");
  await ann.press("Edit the message");
  await ann.until(".empty");
  assert.equal(await ann.message().inputValue(), "Say much");
});

test("what was typed outlasts another view, a reload and an expired token, but not another person", async () => {
  const ann = await user("customer");
  await ann.message().fill("Half a thought");
  await ann.follow("Runs");
  await ann.see("No runs");
  await ann.page.route("**/api/runs?*", (route) => route.fulfill({ status: 401, json: { detail: "The token has expired." } }), { times: 1 });
  await ann.see("The token has expired.");
  await ann.page.reload();
  await ann.signIn();
  await ann.follow("Chat");
  assert.equal(await ann.message().inputValue(), "Half a thought");

  await ann.page.getByRole("button", { name: "Sign out" }).click();
  await ann.signIn(env.TOKEN);
  assert.equal(await ann.message().inputValue(), "");
});

test("sessions are titled, and can all be reached, searched, renamed and deleted", async () => {
  const ann = await user("customer");
  for (const words of ["the first", ...Array.from({ length: 34 }, (_, index) => `number ${index}`)]) {
    await ann.api("runs", { agent: "shop", input: `Say ${words}` });
  }
  await ann.page.reload();
  await ann.press("Show more sessions");
  await ann.see("Say the first");
  await ann.page.getByLabel("Search sessions").fill("FIRST\tthe");
  await ann.find(".sessions li", "number").first().waitFor({ state: "detached" });
  await ann.find(".sessions li a").click();
  await ann.until(".said", "the first");

  await ann.press("Rename Say the first");
  await ann.page.getByLabel("Title").fill("Größe <b>");
  await ann.page.keyboard.press("Enter");
  await ann.until(".sessions li a", "Größe <b>");
  await ann.page.getByLabel("Search sessions").fill("");
  await ann.see("number 33");
  await ann.page.setViewportSize({ width: 390, height: 760 });
  assert.ok((await ann.find(".scroller").boundingBox()).height > 760 * 0.75, "the conversation has three quarters of a phone's screen");
  await ann.press("Sessions");
  await ann.inspect("chat-sessions");

  await ann.page.getByLabel("Search sessions").fill("größe");
  await ann.find(".sessions li", "Größe").hover();
  await ann.press("Delete Größe <b>");
  await ann.see("No session has these words.");
  assert.equal((await ann.api("runs")).runs.length, 34);
});

test("a session that waits can be deleted, and then goes from another tab too", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Credit");
  await ann.until(".sessions .waiting");
  const [other] = await Promise.all([ann.page.waitForEvent("popup"), ann.page.evaluate(() => void open(location.href))]);
  await other.getByRole("button", { name: "Approve" }).waitFor();
  await ann.press("Delete Credit");
  await other.getByText("This session has no messages").waitFor();
});

test("a whole exchange can be had by keyboard", async () => {
  const ann = await user("customer");
  const { keyboard } = ann.page;
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 40, "Tab reaches it");
      await keyboard.press("Tab");
    }
  };
  await tabTo(ann.page.getByLabel("Agent"));
  await keyboard.type("sh");
  await ann.until(".about h1", "shi");
  await keyboard.press("ArrowDown");
  await ann.until(".about h1", "shop");
  await tabTo(ann.message());
  await keyboard.type("Credit");
  await keyboard.press("Enter");
  await tabTo(ann.button("Approve"));
  await keyboard.press("Enter");
  await ann.until(".said", "Credited");
  await tabTo(ann.page.getByRole("link", { name: "Steps" }));
  await keyboard.press("Enter");
  await tabTo(ann.find(".step.tool summary"));
  await keyboard.press("Enter");
  await ann.until(".more", "Approved by");
});
