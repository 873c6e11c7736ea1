import assert from "node:assert/strict";
import { test } from "node:test";
import { user } from "./browser.js";

test("a call that awaits approval waits, and one that is denied or never approved says so", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Credit");
  await ann.until(".call .waiting");
  await ann.until(".call-asked", "9007199254740993");
  await ann.press("Deny");
  await ann.until(".call .denied");
  await ann.see("Denied by customer");

  await ann.until(".run-line .completed");
  await ann.say("Credit again");
  await ann.until(".call .waiting");
  await ann.press("Stop");
  await ann.until(".call .not_run");
  await ann.see("The run ended before anybody answered.");
  await ann.inspect("chat-denied");
  await ann.follow("Steps");
  await ann.until(".step.tool.not_run", "waited");
});

test("only those who may approve get the buttons, and the others are told who may", async () => {
  const [ann, manager] = [await user("customer"), await user("approver", "manager")];
  await ann.begin("shop", "Close my account");
  await ann.see("Only someone else with the role manager may approve this.");
  assert.equal(await ann.button("Approve").count(), 0);

  await manager.page.getByRole("link", { name: "Inbox 1" }).click();
  await manager.see("A run of customer");
  assert.equal(await manager.find(".wait a").count(), 0, "no link to a run that is closed to them");
  await manager.until(".wait blockquote", "Close my account");
  await manager.page.getByLabel("Reason").fill("As <b>asked</b>");
  await ann.say("Say meanwhile");
  await ann.until(".said", "meanwhile");
  await manager.inspect("inbox");
  await manager.loseReplyTo("**/waits/w*");
  await manager.press("Approve");
  await manager.see("Approved by approver");

  await ann.see("Approved by approver");
  await ann.until(".said", "Closed");
  await ann.see("As <b>asked</b>");
  await ann.page.reload();
  await ann.until(".said", "Closed");
  assert.match((await ann.find(".said").allInnerTexts()).join(), /meanwhile.*Closed/s, "the outcome stands where it came");
  await ann.inspect("chat-talking-on");
});

test("two questions keep their own answers, and a message typed meanwhile is answered", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Ask");
  const [colour, size] = ["Which colour?", "Which size?"].map((prompt) => ann.find(".wait", prompt));
  await size.getByLabel("Your answer").fill("Large");
  await colour.getByLabel("Your answer").fill("Red");
  await ann.say("Say and hurry");
  await ann.until(".said", "and hurry");
  await ann.press("Answer", colour);
  await ann.see("Answered by customer", colour);
  await ann.page.reload();

  assert.equal(await size.getByLabel("Your answer").inputValue(), "Large");
  await ann.until(".asked", "Say and hurry");
  await ann.inspect("chat-questions");
  await size.getByLabel("Your answer").press("Enter");
  await ann.until(".said", "Red, Large");
  await ann.until(".said", "and hurry");
  assert.equal(await ann.find(".queued").count(), 0);
});

test("an answer whose reply is lost counts, and one that was never sent is shown as it was typed", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Ask");
  await ann.find(".wait", "Which size?").getByLabel("Your answer").fill("Large");
  await ann.find(".wait", "Which colour?").getByLabel("Your answer").fill("Blue");
  await ann.loseReplyTo("**/waits/w*");
  await ann.page.keyboard.press("Enter");
  await ann.until(".wait.answered:focus", "Blue");
  await ann.press("Stop");
  await ann.until(".wait.unanswered", /not sent:\s*Large/);
  assert.equal(await ann.find(".wait.answered", "not sent").or(ann.find(".trouble")).count(), 0);
});

test("a question is a form, with optional fields, lists, records, dates and limits", async () => {
  const ann = await user("customer");
  await ann.begin("shop", "Deliver");
  const field = (label) => ann.page.getByLabel(label, { exact: true });
  await ann.see("The day on which somebody is at home.");
  await ann.see("A whole number. At least 1. At most 9.");
  await field("Day").fill("2030-02-28");
  await field("Call at (optional)").fill("2030-02-27T09:30");
  await field("Speed").selectOption("EXPRESS");
  await field("Gift").selectOption("No");
  await field("Street").fill("Storgata 1");
  await ann.press("Add to lines");
  await field("Article").last().waitFor();
  await ann.button("Add to lines").waitFor({ state: "detached" });
  await field("Article").first().fill("Mistake");
  await field("Article").last().fill("Lamp");
  await field("Count").last().fill("2");
  await ann.press("Remove Lines 1");
  await ann.press("Add to tips");
  await field("Tips 1: name").fill("__proto__");
  await field("Tips 1: value").fill("0.10");
  await field("Kind of payment").selectOption({ index: 1 });
  await field("Last digits").fill("12");
  await field("Voucher (optional)").fill("9007199254740993");
  await ann.inspect("chat-form");

  await ann.press("Answer");
  await ann.until(".wait .trouble", "lastDigits");
  await field("Last digits").fill("1234");
  await ann.press("Answer");

  await ann.until(".run-line .completed");
  assert.equal(
    (await ann.api("runs")).runs[0].output,
    "Delivery[day=2030-02-28, callAt=Optional[2030-02-27T09:30+05:30], notBefore=Optional.empty, speed=EXPRESS, gift=false, " +
      "address=Address[street=Storgata 1, floor=Optional.empty], neighbour=Optional.empty, lines=[Line[article=Lamp, count=2]], " +
      "tips={__proto__=0.10}, payment=Card[lastDigits=1234], voucher=Optional[9007199254740993]]",
  );
  await ann.see("Storgata 1", ann.find(".wait"));
  await ann.inspect("chat-answered");
});
