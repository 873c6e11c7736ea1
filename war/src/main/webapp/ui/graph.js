import { html, svg } from "./vendor.js";

const ROW = 56;
const WIDTH = 190;
const MEMBERS_AT = 330;

/**
 * A network's router and members. Each member that had a turn is lit, with the numbers of its turns.
 * @param {string} network @param {string[]} members @param {string[]} route
 */
export function graph(network, members, route) {
  const all = [...new Set([...members, ...route])];
  const middle = (all.length * ROW) / 2;
  const node = (/** @type {string} */ name, /** @type {number} */ x, /** @type {number} */ y) => svg`
    <rect x=${x} y=${y - 19} width=${WIDTH} height="38" rx="8"></rect>
    <text x=${x + WIDTH / 2} y=${y + 5}>${name.length > 23 ? `${name.slice(0, 22)}…` : name}</text>`;
  const member = (/** @type {string} */ name, /** @type {number} */ index) => {
    const y = index * ROW + ROW / 2;
    const turns = route.flatMap((taken, turn) => (taken === name ? [turn + 1] : []));
    const label = turns.length > 4 ? `${turns.slice(0, 3).join(", ")} … ${turns.at(-1)}` : turns.join(", ");
    return svg`<g class=${turns.length ? "taken" : ""}>
      <path d="M${WIDTH + 1} ${middle} C260 ${middle} 260 ${y} ${MEMBERS_AT} ${y}"></path>
      ${node(name, MEMBERS_AT, y)}
      <text class="turns" x=${MEMBERS_AT + WIDTH + 12} y=${y + 5}>${label}</text>
    </g>`;
  };
  const description = `${network} routes to ${all.join(", ")}.${route.length ? ` The route was ${route.join(", ")}.` : ""}`;
  return html`<svg class="graph" viewBox="0 0 640 ${all.length * ROW}" role="img" aria-label=${description}>
    ${all.map(member)}<g class="router">${node(network, 1, middle)}</g>
  </svg>`;
}
