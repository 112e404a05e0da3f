/** The states that a vehicle went through. `changes` are {frame, state, reason}, and `kinds` {name, colour}. */
class States {
  #changes;
  #kinds;

  constructor(changes, kinds) {
    [this.#changes, this.#kinds] = [changes, kinds];
  }

  at(frame) {
    const { state, reason = "" } = this.#changes.findLast((change) => change.frame <= frame);
    return { ...this.#kinds[state], reason };
  }

  /** Each is {name, colour, from, to}, in seconds. */
  spansOver(times) {
    return this.#changes.map(({ frame, state }, i) => ({
      ...this.#kinds[state],
      from: times[frame],
      to: times.at(this.#changes[i + 1]?.frame ?? -1),
    }));
  }
}
