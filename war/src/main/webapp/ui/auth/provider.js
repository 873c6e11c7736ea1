// Signs in at the identity provider as a public client: the authorization code flow with PKCE (RFC 7636), and refresh tokens.
// The console reads no token. Who is signed in is for the server to say.
import { randomId } from "../state/random.js";
import { tokens } from "./tokens.js";

const UNDER_WAY = "mortise-sign-in";
const ownAddress = () => location.origin + location.pathname;

/** Has no `clientId` unless the operator has set up the console as a client. @returns {Promise<Json>} */
export const client = async () => (await fetch("ui/sign-in.json")).json();

/** @param {string} address @param {RequestInit} [request] */
async function ask(address, request) {
  const response = await fetch(address, { ...request, signal: AbortSignal.timeout(15_000) }).catch(() => undefined);
  if (!response || response.status >= 500) {
    throw new Error(`The identity provider at ${new URL(address).origin} cannot be reached, or does not allow this page's origin.`);
  }
  return response.json().catch(() => ({}));
}

async function provider() {
  const settings = await client();
  const found = await ask(`${settings.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`);
  if (found.issuer !== settings.issuer) {
    throw new Error(`${settings.issuer} does not describe itself as that issuer. The operator should check mp.jwt.verify.issuer.`);
  }
  return { ...found, ...settings };
}

/** @param {string} endpoint @param {Record<string, string | undefined>} parameters */
function goTo(endpoint, parameters) {
  const address = new URL(endpoint);
  Object.entries(parameters).forEach(([name, value]) => value && address.searchParams.set(name, value));
  location.assign(address);
}

/** @param {Record<string, string>} grant */
async function redeem(grant) {
  const { token_endpoint, clientId } = await provider();
  return ask(token_endpoint, { method: "POST", body: new URLSearchParams({ ...grant, client_id: clientId }) });
}

/** @param {Json} answer @param {import("./tokens.js").Tokens} [before] */
const keep = (answer, before) =>
  tokens.set({ access: answer.access_token, refresh: answer.refresh_token ?? before?.refresh, id: answer.id_token ?? before?.id });

/** @param {string} error @param {string | null} [description] */
const refusal = (error, description) => new Error(`The identity provider refused the sign-in: ${description || error}`);

export async function beginSignIn() {
  if (!isSecureContext) {
    throw new Error("Signing in at the identity provider needs this page to come over HTTPS.");
  }
  const { authorization_endpoint, clientId, scope, audience } = await provider();
  const [state, verifier] = [randomId(), randomId(32)];
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier)));
  sessionStorage.setItem(UNDER_WAY, JSON.stringify({ state, verifier, place: location.hash }));
  goTo(authorization_endpoint, {
    response_type: "code",
    client_id: clientId,
    redirect_uri: ownAddress(),
    scope,
    audience,
    state,
    code_challenge_method: "S256",
    code_challenge: btoa(String.fromCharCode(...digest)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
  });
}

/** Takes up the provider's answer if the page was opened with one, and goes back to where the sign-in began. */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has("state")) {
    return;
  }
  const begun = JSON.parse(sessionStorage.getItem(UNDER_WAY) ?? "{}");
  sessionStorage.removeItem(UNDER_WAY);
  history.replaceState(null, "", location.pathname + (begun.place ?? ""));
  if (answer.get("state") !== begun.state) {
    throw new Error("That sign-in was not begun in this tab. Sign in again.");
  } else if (answer.has("error")) {
    throw refusal(String(answer.get("error")), answer.get("error_description"));
  }
  const given = await redeem({ grant_type: "authorization_code", code: answer.get("code") ?? "", redirect_uri: ownAddress(), code_verifier: begun.verifier });
  if (!given.access_token) {
    throw refusal(given.error, given.error_description);
  }
  keep(given);
}

/** @type {Promise<boolean> | undefined} */
let renewal;

/**
 * Gets a new access token, once for all the requests that were refused, since a refresh token may work only once.
 * @param {string | undefined} refused @returns {Promise<boolean>} whether there is one to try
 */
export async function renew(refused) {
  const held = tokens.get();
  if (!held?.refresh || held.access !== refused) {
    return held !== null && held.access !== refused;
  }
  renewal ??= redeem({ grant_type: "refresh_token", refresh_token: held.refresh })
    .then((given) => {
      const wanted = Boolean(given.access_token) && tokens.get()?.access === refused; // or they have signed out meanwhile
      if (wanted) {
        keep(given, held);
      }
      return wanted;
    })
    .finally(() => (renewal = undefined));
  return renewal;
}

/** Ends the provider's session too, or the next person at this browser would be let in. @param {import("./tokens.js").Tokens | null} held */
export async function leaveProvider(held) {
  if (held?.id) {
    const { end_session_endpoint, clientId } = await provider();
    if (end_session_endpoint) {
      goTo(end_session_endpoint, { client_id: clientId, id_token_hint: held.id, post_logout_redirect_uri: ownAddress() });
    }
  }
}
