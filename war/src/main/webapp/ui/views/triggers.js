import { get, post, url } from "../api/client.js";
import { keepFresh } from "../api/polling.js";
import { actionButton } from "../parts/controls.js";
import { plainDuration, when } from "../parts/format.js";
import { heading, table } from "../parts/layout.js";
import { badge, empty } from "../parts/notices.js";
import { html, nothing } from "../vendor.js";

/** @param {Page} page */
export function triggers(page) {
  const cursor = page.query.get("cursor") ?? "";

  async function load() {
    const { triggers, next } = await get(url`triggers?limit=50&cursor=${cursor}`, page.signal);
    page.show(() => html`<div class="page">
      ${heading("Triggers", "Schedules, webhooks and queues start runs with no caller.")}
      ${triggers.length
        ? table(["Trigger", "Agent", "Next", "Last run", "Action"], triggers, (trigger) => trigger.name, cells)
        : empty("No triggers", html`An agent lists them under <code>triggers</code>, in its YAML file or in Java.`)}
      <p class="actions">
        ${cursor ? html`<a class="button" href="#/triggers">First</a>` : nothing}
        ${next ? html`<a class="button" href=${url`#/triggers?cursor=${next}`}>More</a>` : nothing}
      </p>
    </div>`);
  }

  /** @param {Json} trigger @param {string} action @param {string} label */
  const button = ({ name }, action, label) => actionButton(page, `${action} trigger ${name}`, label, (key) => post(url`triggers/${name}/${action}`, key).then(load));

  /** @param {Json} trigger */
  const cells = (trigger) => [
    html`<a href=${url`#/runs?trigger=${trigger.name}`}>${trigger.name}</a> <small class="clipped">${sourceOf(trigger)}</small>
      ${trigger.problem ? html`<small class="error">${trigger.problem}</small>` : nothing}`,
    html`<span class="clipped">${trigger.agent}</span><small class="clipped">for ${trigger.user}</small>`,
    trigger.paused ? badge("waiting", "paused") : trigger.next ? when(trigger.next) : html`<span class="muted">With the next message</span>`,
    trigger.lastRun ? html`<a href=${url`#/runs/${trigger.lastRun.id}`}>${when(trigger.lastRun.createdAt)}</a> ${badge(trigger.lastRun.status)}` : html`<span class="muted">None</span>`,
    html`${trigger.paused ? button(trigger, "resume", "Resume") : button(trigger, "pause", "Pause")} ${trigger.kind === "schedule" ? button(trigger, "run", "Run now") : nothing}`,
  ];

  return keepFresh(page.signal, load);
}

/** @param {Json} trigger */
function sourceOf({ name, cron, zone, every, queue }) {
  return cron ? `${cron} in ${zone === "Z" ? "UTC" : zone}` : every ? `every ${plainDuration(every)}` : queue ? `the queue ${queue}` : `POST /hooks/${name}`;
}
