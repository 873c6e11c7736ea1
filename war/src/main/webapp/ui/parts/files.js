import { download, url } from "../api/client.js";
import { html, nothing } from "../vendor.js";
import { actionButton } from "./controls.js";

/** @param {number} bytes */
function size(bytes) {
  const [unit, amount] = bytes < 1e3 ? ["byte", bytes] : bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  return amount.toLocaleString(undefined, { style: "unit", unit, unitDisplay: unit === "byte" ? "long" : "short", maximumFractionDigits: 1 });
}

/** @param {StoredFile} file */
export const fileLabel = (file) => html`<bdi>${file.name || file.mediaType}</bdi> <small>${size(file.size)}</small>`;

/** A button that saves each. @param {StoredFile[] | undefined} files @param {Page} page */
export const fileList = (files, page) =>
  files?.length
    ? html`<div class="files">${files.map((file) => actionButton(page, `download ${file.id}`, fileLabel(file), () => download(url`files/${file.id}`, file.name || "file")))}</div>`
    : nothing;
