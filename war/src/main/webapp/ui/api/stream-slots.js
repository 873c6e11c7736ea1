/** A browser makes six connections to one server, for all its tabs together. Streams get half, so that Stop always has one. */
const SLOTS = 3;

/**
 * Does the work if this tab is in sight and a stream can be spared, and aborts it when the tab goes out of sight.
 * @param {AbortSignal} signal @param {(signal: AbortSignal) => Promise<void>} work @returns {Promise<boolean>} whether it could begin
 */
export async function withStreamSlot(signal, work) {
  const hidden = new AbortController();
  const hide = () => document.hidden && hidden.abort();
  const begin = async () => {
    await work(AbortSignal.any([signal, hidden.signal])).catch((error) => (hidden.signal.aborted ? undefined : Promise.reject(error)));
    return true;
  };
  document.addEventListener("visibilitychange", hide);
  try {
    for (let slot = 0; slot < SLOTS && !document.hidden; slot++) {
      // A page that came over plain HTTP has no locks.
      if (await (navigator.locks?.request(`mortise-stream-${slot}`, { ifAvailable: true }, (lock) => lock && begin()) ?? begin())) {
        return true;
      }
    }
    return false;
  } finally {
    document.removeEventListener("visibilitychange", hide);
  }
}
