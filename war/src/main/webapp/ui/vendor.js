// The build unpacks these from their Maven artifacts.
export { html, nothing, render, svg } from "./vendor/lit-html.js";
export { marked } from "./vendor/marked.esm.js";
export { default as DOMPurify } from "./vendor/purify.es.mjs";
