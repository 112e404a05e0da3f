/** The controls of a replay: a slider over `times`, with play, pause and a choice of speed. */
class Player {
  static #SPEEDS = [0.25, 1, 2, 5, 10, 20, 50, 200];
  /** The first speed is one that ends the replay within this. */
  static #PATIENCE = 100; // s
  frame = null;

  #times;
  #onFrame;
  #now = 0; // s of the run
  #request = null;

  /** `onFrame` is given the index of each time that comes to be shown. */
  constructor(times, onFrame) {
    this.#times = times;
    this.#onFrame = onFrame;
    const first = Player.#SPEEDS.find((speed) => speed >= Math.max(1, this.#end / Player.#PATIENCE));
    byId("speed").append(...Player.#SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`)));
    byId("speed").value = first ?? Player.#SPEEDS.at(-1);
    Object.assign(byId("slider"), {
      max: this.#end,
      oninput: (event) => this.#seek(event.target.valueAsNumber),
    });
    byId("play").onclick = () => this.#toggle();
    // The widest text, so that the slider does not move as the time runs.
    byId("clock").style.cssText = `min-width: ${2 * fixed(this.#end, 1).length + 3}ch; text-align: right`;
    addEventListener("keydown", (event) => this.#press(event));
    this.#pause();
  }

  show(frame) {
    this.#seek(this.#times[clamp(frame, 0, this.#times.length - 1)]);
  }

  /** Colours a stretch of time under the slider. */
  mark({ name, colour, from, to }) {
    const percent = (time) => `${(100 * time) / this.#end}%`;
    const style = `left: ${percent(from)}; width: ${percent(to - from)}; background: var(--${colour})`;
    byId("timeline").append(element("i", { title: name, style }));
  }

  get #end() {
    return this.#times.at(-1);
  }

  #seek(time) {
    // A slider rounds its value, which must not cost it the last frame.
    const frame = Math.max(this.#times.findLastIndex((each) => each <= time + 1e-6), 0);
    this.#now = byId("slider").value = time;
    if (frame === this.frame) return;
    this.frame = frame;
    byId("clock").textContent = `${fixed(this.#times[frame], 1)} / ${fixed(this.#end, 1)} s`;
    this.#onFrame(frame);
  }

  #toggle() {
    if (this.#request !== null) return this.#pause();
    if (this.frame === this.#times.length - 1) this.#seek(0);
    byId("play").textContent = "Pause";
    this.#advance(performance.now());
  }

  #advance(since) {
    this.#request = requestAnimationFrame((clock) => {
      const seconds = Math.max(clock - since, 0) / 1000;
      this.#seek(Math.min(this.#now + seconds * byId("speed").value, this.#end));
      if (this.#now < this.#end) this.#advance(clock);
      else this.#pause();
    });
  }

  #pause() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
    byId("play").textContent = "Play";
  }

  /** Only where the keys have no other use. */
  #press(event) {
    if (![document.body, byId("slider")].includes(event.target) || event.altKey || event.metaKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) this.show(this.frame + step);
    else if (event.key === " ") this.#toggle();
    else return;
    event.preventDefault();
  }
}

/** The line under the slider. A state with no `name` shows its reason alone. */
function showState({ name, colour, reason }) {
  Object.assign(byId("state"), {
    textContent: name,
    hidden: !name,
    style: `background: color-mix(in srgb, var(--${colour}) 30%, white)`,
  });
  Object.assign(byId("state-reason"), { textContent: reason, title: reason });
}

/**
 * A Player that moves a MapView and a plot for each [values, options] of `quantities`. Its Follow button zooms in
 * until `reach` metres are in view on each side of `placeAt(frame)`, and keeps that in the middle.
 */
function makeReplay(view, { times, quantities, reach, placeAt, onFrame }) {
  const plots = quantities.map(([values, options]) => {
    const plot = new Plot(byId("plots"), { xUnit: "s", ...options });
    plot.show(times, values);
    return Object.assign(plot, { onHover: () => {}, onPick: (frame) => player.show(frame) });
  });
  byId("plots").hidden = plots.length === 0;
  const follow = view.addButton("Follow", "Keep the vehicle in view", () => {
    follow.ariaPressed = follow.ariaPressed !== "true";
    const near = view.height / (2 * reach);
    if (follow.ariaPressed === "true") view.centreOn(placeAt(player.frame), Math.max(view.scale, near));
  });
  Object.assign(follow, { id: "follow", ariaPressed: false });
  view.onMove = () => (follow.ariaPressed = false);
  const player = new Player(times, (frame) => {
    for (const plot of plots) plot.setCursor(frame);
    onFrame(frame);
    if (follow.ariaPressed === "true") view.centreOn(placeAt(frame));
    view.redraw();
  });
  return player;
}
