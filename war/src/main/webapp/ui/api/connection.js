/** Whether the server answers. Every request reports to this, and the frame shows it. */
export const connection = {
  /** Why it is away; empty while it answers. */
  trouble: "",
  changed: () => {},
  awaySince: 0,

  /** @param {string} trouble */
  report(trouble) {
    if (trouble !== this.trouble) {
      this.awaySince = this.clock();
      this.trouble = trouble;
      this.changed();
    }
  },

  /** Milliseconds from any origin. They stand still while the server is away, since nobody knows whether its work goes on. */
  clock: () => (connection.trouble ? connection.awaySince : performance.now()),
};
