// Holds back what a page sends, receives and draws by a random time, in order, as a busy machine does.
// A test that reads the page without waiting for it then fails here, and not once a month in CI.

/** @param {number} longest in milliseconds */
window.lagBy = (longest) => {
  const { setTimeout } = window;
  const pause = () => new Promise((resolve) => setTimeout(resolve, Math.random() * longest));

  function lane() {
    let last = Promise.resolve();
    return (action) => {
      last = Promise.all([last, pause()]).then(action).catch(reportError);
    };
  }

  window.WebSocket = class extends WebSocket {
    #outward = lane();

    constructor(url) {
      super(url);
      const inward = lane();
      for (const kind of ["open", "message", "close"])
        this.addEventListener(kind, (event) => {
          event.stopImmediatePropagation();
          inward(() => this[`on${kind}`]?.(event));
        });
    }

    send(data) {
      this.#outward(() => this.readyState === WebSocket.OPEN && super.send(data));
    }
  };

  const { fetch, requestAnimationFrame } = window;
  window.fetch = (...given) => pause().then(() => fetch(...given));
  window.requestAnimationFrame = (draw) =>
    requestAnimationFrame(() => pause().then(() => draw(performance.now())));
};
