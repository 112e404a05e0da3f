/** The frames of a run, from what replay_data() wrote. */
class Replay {
  /** In the order of DriverState. */
  static STATES = [
    { name: "Driving", colour: "route" },
    { name: "Waiting", colour: "keep-out" },
    { name: "Arrived", colour: "start" },
    { name: "Failed", colour: "alarm" },
  ];

  constructor(data) {
    Object.assign(this, data);
    this.states = new States(data.stateChanges, Replay.STATES);
  }

  /** Where the beams ended, and the edge of what they showed to be free, on the map. */
  scanAt(frame, maxRange) {
    const [NOTHING_IN_RANGE, NO_MEASUREMENT] = [LARGEST_CODE - 1, LARGEST_CODE];
    const taken = Replay.#lastKept(this.scans, frame);
    const [firstAngle, angleStep, unit, letters] = this.scans.entries[taken];
    const [x, y] = this.position[taken];
    const [hits, outline] = [[], [[x, y]]];
    for (let beam = 0; 2 * beam < letters.length; ++beam) {
      const code = codeAt(letters, beam);
      if (code === NO_MEASUREMENT) continue;
      const range = code === NOTHING_IN_RANGE ? maxRange : code * unit;
      const angle = this.heading[taken] + firstAngle + beam * angleStep;
      outline.push([x + range * Math.cos(angle), y + range * Math.sin(angle)]);
      if (code !== NOTHING_IN_RANGE) hits.push(outline.at(-1));
    }
    return { hits, outline };
  }

  /** The true movers and the tracked ones. Each is {radius, after(seconds)}, which gives its position. */
  moversAt(frame) {
    const taken = Replay.#lastKept(this.movers, frame);
    const age = this.time[frame] - this.time[taken];
    return this.movers.entries[taken].map((movers) =>
      movers.map(([position, velocity, radius]) => ({
        radius,
        after: (seconds) => position.map((value, axis) => value + (age + seconds) * velocity[axis]),
      })),
    );
  }

  static #lastKept({ entries }, frame) {
    while (entries[frame] === null) --frame;
    return frame;
  }
}
