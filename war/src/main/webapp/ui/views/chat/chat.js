import { get, url } from "../../api/client.js";
import { keepFresh, patiently } from "../../api/polling.js";
import { actionButton, options } from "../../parts/controls.js";
import { Disclosures } from "../../parts/layout.js";
import { badge, empty } from "../../parts/notices.js";
import { drafts } from "../../state/drafts.js";
import { outbox } from "../../state/outbox.js";
import { html, nothing, repeat } from "../../vendor.js";
import { composer } from "./composer.js";
import { exchange, outgoing } from "./exchange.js";
import { SessionList } from "./session-list.js";
import { Session } from "./session.js";

/** The agents as they were last listed, and for whom. With them another session opens at once, before a key can go to the last one. */
let known = { owner: "", agents: /** @type {Json[]} */ ([]) };

/** @param {Page} page */
export async function chat(page) {
  const named = (/** @type {string} */ name) => known.agents.find((each) => each.name === name);
  const listing = patiently(page.signal, () => get("agents", page.signal)).then(({ agents }) => (known = { owner: page.me.id, agents: agents.filter((/** @type {Json} */ each) => !each.private) }));
  if (known.owner !== page.me.id || !named(page.path[0])) {
    await listing;
  }
  const agent = page.path[0] ? (named(page.path[0]) ?? { name: page.path[0], gone: true }) : (named(drafts.get("agent")) ?? named("weather") ?? known.agents[0]);
  if (!agent) {
    return page.show(() => empty("No agents yet", html`Start the server with <code>--examples</code>, or put a JAR in <code>modules/</code> or a YAML file in <code>agents/</code>.`, 1));
  }
  drafts.set("agent", agent.name);
  const session = new Session(page, agent.name);
  const list = new SessionList(page, session);
  const disclosures = new Disclosures(page.redraw);
  page.show(() => html`<div class="chat ${list.open ? "listing" : ""}">
    <div class="sessions">${agentChoice(known.agents, agent)} ${list.draw()}</div>
    <div class="talk">
      ${header(agent, list, page)}
      <div class="scroller" tabindex="0" role="log" aria-label="Conversation"><div>${conversation(session, agent, page, disclosures)}</div></div>
      ${composer(session, agent, page)}
    </div>
  </div>`);
  await Promise.all([listing.then(page.redraw), session.followRuns(), keepFresh(page.signal, () => session.update()), list.keepFresh()]);
}

/** @param {Json[]} agents @param {Json} agent */
function agentChoice(agents, agent) {
  const names = [...new Set([...agents.map(({ name }) => name), agent.name])];
  return html`<label>Agent
      <select @change=${(/** @type {Json} */ event) => location.assign(url`#/chat/${event.target.value}`)}>
        ${options(names.map((name) => [name, name]), agent.name)}
      </select>
    </label>`;
}

/** @param {Json} agent @param {SessionList} list @param {Page} page */
const header = (agent, list, page) =>
  html`<div class="about">
    <h1>${agent.name}</h1>
    <span class="muted description">${agent.description}</span>
    ${agent.demoModel ? badge("waiting", "Demo model") : nothing}
    <button class="small narrow-only" aria-expanded=${list.open} @click=${() => ((list.open = !list.open), page.redraw())}>
      ${list.open ? "Back to the chat" : "Sessions"}
    </button>
  </div>`;

/** @param {Session} session @param {Json} agent @param {Page} page @param {Disclosures} disclosures */
function conversation(session, agent, page, disclosures) {
  const unsent = outbox.messages.filter((message) => message.sessionId === session.id && !session.delivered.has(message.key));
  if (!session.loaded) {
    return html`<p class="loading">Loading…</p>`;
  } else if (!session.runs.length && !unsent.length) {
    return session.id
      ? empty("This session has no messages", "It may have been deleted, or it may be somebody else's.")
      : empty("Say something", agent.demoModel
          ? "This agent uses the demo model, which is a few rules and no language model. It calls the tool whose name fits your words."
          : "Each message starts a run, which is stored step by step and survives a restart.");
  }
  return html`${session.earlier ? actionButton(page, "earlier", "Show earlier messages", () => session.loadEarlier()) : nothing}
    ${repeat(session.conversation, (model) => model.id, (model) => exchange(model, session, page, disclosures))}
    ${repeat(unsent, (message) => message.key, (message) => outgoing(message, session))}`;
}
