import { html, nothing, svg } from "../../vendor.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 170, 56, 12, 10, 22];
const PLOT = { width: WIDTH - LEFT - RIGHT, height: HEIGHT - TOP - BOTTOM };

/** The next round number whose half is round too. @param {number} value */
function roundedUp(value) {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return ([2, 4, 6, 8, 10].find((factor) => factor * magnitude >= value) ?? 10) * magnitude;
}

/**
 * Bars over time, stacked unless they are to stand side by side.
 * @param {string} title @param {string[]} labels @param {{name: string, values: number[]}[]} series @param {(value: number) => string} format
 * @param {{sideBySide?: boolean, ifEmpty?: string}} [options]
 */
export function chart(title, labels, series, format, { sideBySide = false, ifEmpty = "None in this time." } = {}) {
  const valuesAt = (/** @type {number} */ index) => series.map(({ values }) => values[index]);
  const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);
  const heights = labels.map((_, index) => (sideBySide ? Math.max(...valuesAt(index)) : sum(valuesAt(index))));
  if (!heights.some(Boolean)) {
    return html`<figure class="card"><figcaption>${title}</figcaption><p class="muted">${ifEmpty}</p></figure>`;
  }
  const top = roundedUp(Math.max(...heights));
  const y = (/** @type {number} */ value) => TOP + PLOT.height * (1 - value / top);
  const slot = PLOT.width / labels.length;
  const width = (slot * 0.8) / (sideBySide ? series.length : 1);
  const bar = (/** @type {number} */ index, /** @type {number} */ value, /** @type {number} */ nth) => svg`<rect class="series-${nth}"
      x=${LEFT + slot * (index + 0.1) + (sideBySide ? nth * width : 0)} width=${width}
      y=${y(sideBySide ? value : sum(valuesAt(index).slice(0, nth + 1)))} height=${y(0) - y(value)}>
      <title>${labels[index]}, ${series[nth].name}: ${format(value)}</title>
    </rect>`;
  const every = Math.ceil(labels.length / 5);
  const spoken = labels.flatMap((label, index) => (heights[index] ? [`${label}: ${format(heights[index])}`] : [])).join("; ");
  return html`<figure class="card">
    <figcaption>${title}</figcaption>
    <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title} over time. ${spoken}">
      ${[0, top / 2, top].map((value) => svg`<line x1=${LEFT} x2=${WIDTH - RIGHT} y1=${y(value)} y2=${y(value)}></line>
        <text class="scale" x=${LEFT - 6} y=${y(value) + 4}>${value ? format(value) : 0}</text>`)}
      ${labels.map((label, index) => svg`${valuesAt(index).map((value, nth) => (value > 0 ? bar(index, value, nth) : nothing))}
        ${(labels.length - index) % every === Math.ceil(every / 2) % every ? svg`<text x=${LEFT + slot * (index + 0.5)} y=${HEIGHT - 5}>${label}</text>` : nothing}`)}
    </svg>
    <ul class="legend">${series.map(({ name, values }, nth) => (values.some(Boolean) ? html`<li class="series-${nth}">${name}</li>` : nothing))}</ul>
  </figure>`;
}
