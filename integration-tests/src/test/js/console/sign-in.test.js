import assert from "node:assert/strict";
import { test } from "node:test";
import { arrive, env } from "./browser.js";

async function signIn(visitor, name) {
  await visitor.press("Sign in");
  await visitor.find("#username").fill(name);
  await visitor.find("#password").fill(env.PASSWORD);
  await visitor.page.keyboard.press("Enter");
}

const held = (visitor) => visitor.page.evaluate(() => JSON.parse(sessionStorage.getItem("mortise-tokens")));

const spoil = (visitor, spoilt) =>
  visitor.page.evaluate((change) => sessionStorage.setItem("mortise-tokens", JSON.stringify({ ...JSON.parse(sessionStorage.getItem("mortise-tokens")), ...change })), spoilt);

test("a person signs in, arrives where they were going, stays signed in, and signs out at the provider too", async () => {
  const pat = await arrive(undefined, "#/chat/mailer");
  await pat.button("Sign in").waitFor();
  await pat.inspect("sign-in-provider");
  await signIn(pat, "pat");
  await pat.message().fill("Half a thought");
  assert.equal(pat.page.url(), `${env.URL}/#/chat/mailer`);

  // Each refresh token works once in this realm, and a view makes several requests side by side.
  for (const place of ["Runs", "Inbox"]) {
    const before = await held(pat);
    await spoil(pat, { access: "expired" });
    await pat.follow(place);
    await pat.until("h1", place);
    assert.notEqual((await held(pat)).refresh, before.refresh);
  }

  await spoil(pat, { access: "expired", refresh: "expired" });
  await pat.open("chat/mailer");
  await pat.press("Sign in");
  assert.equal(await pat.message().inputValue(), "Half a thought");

  const left = pat.page.waitForEvent("load");
  await pat.page.getByRole("button", { name: "Sign out pat" }).click();
  await left;
  await pat.press("Sign in");
  await pat.until("#password");
});

test("somebody without a role is told which one they lack", async () => {
  const outsider = await arrive();
  await signIn(outsider, "outsider");
  await outsider.until(".trouble", "mortise-user");
});

test("an answer to a sign-in that this tab did not begin is refused", async () => {
  const visitor = await arrive(undefined, "?code=given&state=other");
  await visitor.see("That sign-in was not begun in this tab.");
  assert.equal(await held(visitor), null);
});

test("a person allows offline access at the provider, and withdraws it", async () => {
  const pat = await arrive(undefined, "#/privacy");
  await signIn(pat, "pat");
  await pat.press("Allow");
  await pat.see("also after you have signed out");
  assert.equal(pat.page.url(), `${env.URL}/#/privacy`);
  await pat.inspect("privacy-own");
  await pat.press("Withdraw");
  await pat.see("waits until you are back");
});
