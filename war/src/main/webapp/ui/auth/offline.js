// Lets the server act for the user while they are away. The browser only carries the provider's answer to the server.
import { post, put } from "../api/client.js";

const UNDER_WAY = "mortise-offline-access";

/** @type {URLSearchParams | undefined} */
let answer;

/** @param {string} key */
export async function beginOfflineAccess(key) {
  const { url } = await post("me/offline-access", key, { redirectUri: location.origin + location.pathname });
  sessionStorage.setItem(UNDER_WAY, new URL(url).searchParams.get("state") ?? "");
  location.assign(url);
}

/** Takes the provider's answer out of the address, if the page was opened with one. */
export function takeOfflineAnswer() {
  const given = new URLSearchParams(location.search);
  if (given.has("state") && given.get("state") === sessionStorage.getItem(UNDER_WAY)) {
    sessionStorage.removeItem(UNDER_WAY);
    history.replaceState(null, "", `${location.pathname}#/privacy`);
    answer = given;
  }
}

export async function finishOfflineAccess() {
  const given = answer;
  answer = undefined;
  if (given?.has("error")) {
    throw new Error(`The identity provider did not allow it: ${given.get("error_description") || given.get("error")}`);
  } else if (given) {
    await put("me/offline-access", { code: given.get("code"), state: given.get("state") });
  }
}
