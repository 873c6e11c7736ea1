import { html, nothing, svg } from "../vendor.js";

const ROW = 58;
const WIDTH = 170;
const MEMBERS_AT = 230;

/** @typedef {{number: number, agent: string, status: string}} Turn */

/** @param {string} name @param {number} x @param {number} y @param {string} [caption] */
const node = (name, x, y, caption) => svg`
  <rect x=${x} y=${y - 24} width=${WIDTH} height="48" rx="8"></rect>
  <text x=${x + WIDTH / 2} y=${caption ? y - 3 : y + 5}>${name.length > 21 ? `${name.slice(0, 20)}…` : name}</text>
  ${caption ? svg`<text class="caption" x=${x + WIDTH / 2} y=${y + 15}>${caption}</text>` : nothing}`;

/** @param {Turn[]} turns one member's */
function captionOf(turns) {
  const numbers = turns.map((turn) => turn.number);
  const when = numbers.length > 2 ? `${numbers.length} turns` : `turn ${numbers.join(", ")}`;
  return turns.length ? `${when} · ${turns.at(-1)?.status.replaceAll("_", " ")}` : "";
}

/**
 * A network and its members. Each that has had a turn says when, and how its last one stands.
 * @param {string} network @param {string[]} members @param {Turn[]} turns
 */
export function graph(network, members, turns) {
  const all = [...new Set([...members, ...turns.map((turn) => turn.agent)])];
  const middle = (all.length * ROW) / 2;
  const turnsOf = (/** @type {string} */ name) => turns.filter((turn) => turn.agent === name);
  const member = (/** @type {string} */ name, /** @type {number} */ index) => {
    const y = index * ROW + ROW / 2;
    return svg`<g class=${turnsOf(name).at(-1)?.status ?? "idle"}>
      <path d="M${WIDTH + 1} ${middle} C200 ${middle} 200 ${y} ${MEMBERS_AT} ${y}"></path>
      ${node(name, MEMBERS_AT, y, captionOf(turnsOf(name)))}
    </g>`;
  };
  const described = all.map((name) => (turns.length ? `${name} (${captionOf(turnsOf(name))})` : name));
  return html`<svg class="graph" viewBox="0 0 ${MEMBERS_AT + WIDTH + 2} ${all.length * ROW}" role="img" aria-label="${network} routes to ${described.join(", ")}">
    ${all.map(member)}<g class="router">${node(network, 1, middle)}</g>
  </svg>`;
}
