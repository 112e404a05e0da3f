const addNote = (card, text) => card.append(element("p", { className: "note" }, text));

/** Shows what campaign_data() wrote. `plots` has the options of a Plot for each score, or null to skip it. */
function showCampaign({ runs, successes, facts, failures, percentiles }, success, plots) {
  showOutcome(`${successes} of ${runs} ${success}`, successes === runs);
  showFacts(byId("campaign"), "All runs", facts);
  addNote(byId("campaign"), "Each spread is the least, the median and the most.");
  showFacts(byId("failures"), "Failures", failures.map(([seed, reason]) => [seed, asSentence(reason)]));
  addNote(byId("failures"), "To replay one, run the scenario again with its --seed and no --runs.");
  byId("spreads").hidden = false;
  plots.forEach((options, i) => {
    if (!options) return;
    new Plot(byId("spreads"), { xUnit: "%", ...options }).show([...percentiles[i].keys()], percentiles[i]);
  });
}
