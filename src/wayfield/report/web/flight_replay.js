/** The frames of a flight, from what replay_data() wrote. */
class FlightReplay {
  /** In the order of PilotState. */
  static STATES = [
    { name: "Surveying", colour: "route" },
    { name: "Revisiting", colour: "goal" },
    { name: "Escaping", colour: "alarm" },
    { name: "Holding", colour: "keep-out" },
    { name: "Done", colour: "start" },
  ];

  constructor(data) {
    Object.assign(this, data);
    this.states = new States(data.stateChanges, FlightReplay.STATES);
  }

  referenceAt(frame) {
    return this.#pointsOf(this.references[frame], frame, 2);
  }

  planAt(frame) {
    return this.#pointsOf(this.plans[frame], frame, 2);
  }

  /** Each is a list of [x, y, the radius with its doubt], from now on. */
  forecastsAt(frame) {
    return this.forecasts[frame].map((forecast) => this.#pointsOf(forecast, frame, 3));
  }

  outlinesAt(frame) {
    return this.outlines.filter(([from, to]) => from <= frame && frame < to).map(([, , corners]) => corners);
  }

  /** The track so far, and the stretches of it whose pictures count. */
  flownAt(frame) {
    const [track, shots] = [[], []];
    let wasShooting = false;
    const add = (position, isShooting) => {
      track.push(position);
      if (wasShooting) shots.at(-1).push(position);
      else if (isShooting) shots.push([position]);
      wasShooting = isShooting;
    };
    for (const [time, position, isShooting] of this.track) {
      if (time >= this.time[frame]) break;
      add(position, isShooting);
    }
    add(this.position[frame], false);
    return { track, shots };
  }

  /** Each point has `width` lengths, of which the first two count from the aircraft. */
  #pointsOf([unit, letters], frame, width) {
    const ZERO = Math.floor(LARGEST_CODE / 2);
    const lengthAt = (index) => (codeAt(letters, index) - ZERO) * unit + (this.position[frame][index % width] ?? 0);
    return Array.from({ length: letters.length / 2 / width }, (_, point) =>
      Array.from({ length: width }, (_, part) => lengthAt(point * width + part)),
    );
  }
}
