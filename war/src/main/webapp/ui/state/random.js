/** Random bytes in hexadecimal. `crypto.randomUUID` is missing from a page that came over plain HTTP. */
export const randomId = (bytes = 16) => Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
