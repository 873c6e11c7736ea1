import { post, url } from "../api/client.js";
import { asText } from "../api/json.js";
import { patiently } from "../api/polling.js";
import { questionForm, typedInto } from "../forms/form.js";
import { drafts } from "../state/drafts.js";
import { html, nothing } from "../vendor.js";
import { actionButton } from "./controls.js";
import { when } from "./format.js";
import { badge, trouble } from "./notices.js";
import { plainValue } from "./values.js";

const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/**
 * A wait: with the means to answer it for those who may, and with its outcome once it has one.
 * @param {Json} wait as a step has it @param {Page} page @param {(answer: Json) => unknown} answered @param {unknown} [about]
 */
export function waitCard(wait, page, answered, about) {
  const name = `wait-${wait.runId}-${wait.id}`;
  const answer = async (/** @type {string} */ key, /** @type {Json} */ value) => {
    // The same answer again changes nothing, so it is sent until the server has said what became of it.
    await patiently(undefined, () => post(url`runs/${wait.runId}/waits/${wait.id}`, key, { answer: value }));
    drafts.set(name, undefined);
    document.getElementById(name)?.focus({ preventScroll: true }); // the control that has the focus is about to go
    await answered(value);
  };
  const failure = page.actions.failureOf(name);
  const open = wait.status === "open";
  const unsent = open || page.actions.isUnderWay(name) ? undefined : typedInto(wait.schema, name);
  return html`<div class="card wait ${wait.status}" id=${name} tabindex="-1">
    <p class="muted">
      ${badge(open ? "waiting" : "closed-wait", wait.kind === "sleep" ? "pause" : wait.kind)} ${about}
      ${open && wait.expiresAt ? html`Until ${when(wait.expiresAt)}.` : nothing}
    </p>
    <p class="prompt" dir="auto">${wait.prompt}</p>
    ${wait.tool && wait.kind === "approval" ? html`<div class="call-asked"><code>${wait.tool}</code>${Object.keys(wait.arguments).length ? plainValue(wait.arguments) : nothing}</div>` : nothing}
    ${open ? controls(wait, page, name, answer) : outcome(wait, unsent)} ${failure ? trouble(failure) : nothing}
  </div>`;
}

/** @param {Json} wait @param {Page} page @param {string} name @param {(key: string, value: Json) => Promise<void>} answer */
function controls(wait, page, name, answer) {
  if (wait.kind === "sleep") {
    return nothing;
  } else if (wait.kind === "call") {
    return html`<p class="muted">The program that started this run has to give the result of <code>${wait.tool}</code>.</p>`;
  } else if (!wait.mayAnswer) {
    const who = wait.roles ? `someone with the role ${EITHER.format(wait.roles)}` : "the run's user";
    return html`<p class="muted">Only ${who} may ${wait.kind === "approval" ? "approve" : "answer"} this. It is in their inbox.</p>`;
  }
  return wait.kind === "question"
    ? questionForm(wait.schema ?? {}, page, name, answer)
    : html`<div class="actions">
        ${actionButton(page, name, "Approve", (key) => answer(key, true), { primary: true, inPlace: true })}
        ${actionButton(page, name, "Deny", (key) => answer(key, false), { inPlace: true })}
      </div>`;
}

/** @param {Json} wait @param {Json} [draft] what was being typed when it closed otherwise */
function outcome({ kind, status, answer, by }, draft) {
  const unsent = draft === undefined || asText(draft) === asText(answer) ? nothing : html`<p class="muted">You had typed this, which was not sent:</p>${plainValue(draft)}`;
  if (status === "unanswered" || status === "gone") {
    return html`<p class="outcome">${status === "gone" ? "This is no longer waiting." : "The run ended before anybody answered."}</p>${unsent}`;
  } else if (kind === "approval") {
    return html`<p class="outcome">${answer === true ? "Approved" : "Denied"} ${by ? `by ${by}` : "by default, as nobody answered in time"}.</p>`;
  }
  return html`<p class="outcome">${by ? `Answered by ${by}:` : "Nobody answered in time, so the run went on with:"}</p>${plainValue(answer)}${unsent}`;
}
