import { get, url } from "../api/client.js";
import { patiently } from "../api/polling.js";
import { graph } from "../parts/graph.js";
import { facts, heading, table } from "../parts/layout.js";
import { badge, empty } from "../parts/notices.js";
import { code } from "../parts/values.js";
import { html, nothing } from "../vendor.js";

/** @param {string} name */
const link = (name) => html`<a href=${url`#/agents/${name}`}>${name}</a>`;

/** @param {Page} page */
export async function agents(page) {
  if (page.path[0]) {
    const agent = await patiently(page.signal, () => get(url`agents/${page.path[0]}`, page.signal));
    return page.show(() => html`<div class="page">${outline(agent)}</div>`);
  }
  const { agents } = await patiently(page.signal, () => get("agents", page.signal));
  const cells = (/** @type {Json} */ agent) => [
    page.me.admin ? link(agent.name) : agent.name,
    html`${agent.kind} ${agent.demoModel ? badge("waiting", "demo model") : nothing}`,
    agent.description,
    agent.module,
    html`<a href=${url`#/chat/${agent.name}`} aria-label="Chat with ${agent.name}">Chat</a>`,
  ];
  page.show(() => html`<div class="page">
    ${heading("Agents", "An agent is a model with instructions and tools. A network is several under a router.")}
    ${agents.length
      ? table(["Name", "Kind", "Description", "Module", "Try"], agents, (agent) => agent.name, cells)
      : empty("No agents yet", html`Start the server with <code>--examples</code>, or add a module.`)}
  </div>`);
}

/** @param {Json} agent */
function outline(agent) {
  const { hooks } = agent;
  const stages = Object.entries({
    "On input": hooks.onInput,
    "Before the agent": hooks.beforeAgent,
    "Request processors": agent.requestProcessors,
    "Before the model": hooks.beforeModel,
    "On a model's error": hooks.onModelError,
    "Response processors": agent.responseProcessors,
    "After the model": hooks.afterModel,
    "Before a tool": hooks.beforeTool,
    "On a tool's error": hooks.onToolError,
    "After a tool": hooks.afterTool,
    "After the agent": hooks.afterAgent,
  }).filter(([, extensions]) => extensions?.length);
  const chain = (/** @type {Json[]} */ extensions) => html`<ol class="chain">
    ${extensions.map(({ name, scope }) => html`<li>${name} ${scope === "agent" ? nothing : html`<small>${scope.replace("_", " ")}</small>`}</li>`)}
  </ol>`;
  const tools = [
    ...(agent.tools ?? []).map((/** @type {Json} */ tool) => [
      tool.delegate ? link(tool.name) : html`<code>${tool.name}</code>`,
      html`<details><summary>${tool.description}</summary>${code(tool.schema)}</details>`,
      ["approval", "idempotent", "sequential", "delegate"].filter((flag) => tool[flag]).map((flag) => badge(flag))
        .concat(tool.rolesAllowed.map((/** @type {string} */ role) => badge("role", `for ${role}`))),
      tool.module,
    ]),
    ...(agent.toolsets ?? []).map((/** @type {Json} */ set) => [set.name, "Its tools are listed in each round.", badge("toolset"), set.module]),
  ];
  const actions = html`<a class="button" href=${url`#/runs?agent=${agent.name}`}>Runs</a>
    <a class="button primary" href=${url`#/chat/${agent.name}`}>Chat</a>`;
  return html`${heading(agent.name, agent.description, actions)}
    ${facts({ Module: `${agent.module} ${agent.version}`, Model: agent.model, Router: agent.router?.name, Roles: agent.rolesAllowed.join(", ") })}
    ${agent.members
      ? html`<h2>Members</h2>${graph(agent.name, agent.members, [])}
          <p class="actions">${agent.members.map(link)}</p>
          <p class="muted">A run's page shows the route that it took.</p>`
      : nothing}
    ${agent.instruction ? html`<h2>Instruction</h2>${code(agent.instruction)}` : nothing}
    ${tools.length ? html`<h2>Tools</h2>${table(["Name", "Description", "Flags", "Module"], tools, (cells) => cells, (cells) => cells)}` : nothing}
    ${stages.length
      ? html`<h2>Processors and hooks, in the order that they run</h2>
          ${table(["When", "What"], stages, ([stage]) => stage, ([stage, extensions]) => [stage, chain(extensions)])}`
      : nothing}`;
}
