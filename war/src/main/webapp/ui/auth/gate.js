import { trouble } from "../parts/notices.js";
import { html, nothing, render } from "../vendor.js";
import { beginSignIn, client } from "./provider.js";
import { tokens } from "./tokens.js";

/**
 * The page on which people sign in.
 * @param {() => void} signedIn @param {string} [reason] why they are here again
 */
export async function showGate(signedIn, reason) {
  render(nothing, document.body);
  const { clientId } = await client().catch(() => ({}));
  const useProvider = () => beginSignIn().catch((error) => showGate(signedIn, error.message));
  const usePasted = (/** @type {Json} */ event) => {
    event.preventDefault();
    tokens.set({ access: event.target.token.value.trim().replace(/^Bearer /i, "").replace(/[^ -~]/g, "?") });
    signedIn();
  };
  const form = html`<form @submit=${usePasted}>
    <label>Token <input name="token" type="password" autocomplete="off" required aria-describedby="token-hint" /></label>
    <p class="muted" id="token-hint"><code>mortise token</code> prints the admin's. A user's JWT works too.</p>
    <button class=${clientId ? "" : "primary"}>Open the console</button>
  </form>`;
  document.title = "Sign in · Mortise";
  render(
    html`<main class="gate">
      <div class="card">
        <h1 class="brand"><img src="ui/icon.svg" alt="" />Mortise</h1>
        <p>Chat with this server's agents, and see each step of every run.</p>
        ${reason ? trouble(reason) : nothing}
        ${clientId ? html`<button class="primary" @click=${useProvider}>Sign in</button><h2>Or paste a token</h2>` : nothing} ${form}
      </div>
    </main>`,
    document.body,
  );
  /** @type {HTMLElement | null} */ (document.querySelector("button, input"))?.focus();
}
