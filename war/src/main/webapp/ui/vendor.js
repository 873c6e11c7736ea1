// The build unpacks these from their Maven artifacts.
export { html, nothing, render, svg } from "./vendor/lit-html.js";
export { guard } from "./vendor/directives/guard.js";
export { keyed } from "./vendor/directives/keyed.js";
export { live } from "./vendor/directives/live.js";
export { repeat } from "./vendor/directives/repeat.js";
export { marked } from "./vendor/marked.esm.js";
export { default as DOMPurify } from "./vendor/purify.es.mjs";
