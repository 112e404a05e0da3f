/** The model is the line, and the measurements are the ground under it, where 0 stands for none. */
function comparison(parent, options, xs, modelled, measured) {
  const plot = new Plot(parent, { decimals: 1, ...options });
  const readout = parent.lastElementChild.querySelector("output");
  plot.show(xs, modelled, measured);
  plot.onHover = (index) => {
    plot.setCursor(index);
    if (measured[index] > 0) readout.append(`, measured ${fixed(measured[index], 1)}`);
    if (index !== null) readout.append(` at ${fixed(xs[index], 1)} ${options.xUnit}`);
  };
}

function showLevelFlight({ speeds, modelled, measured }) {
  const perMetre = (powers, atRest) => powers.map((watts, i) => (speeds[i] > 0 ? watts / speeds[i] : atRest));
  const ceiling = 5 * Math.min(...perMetre(modelled, Infinity));
  comparison(byId("level"), { name: "Power", unit: "W", xUnit: "m/s" }, speeds, modelled, measured);
  comparison(
    byId("level"),
    { name: "Energy per metre", unit: "J/m", xUnit: "m/s", ceiling },
    speeds,
    perMetre(modelled, null),
    perMetre(measured, 0),
  );
}

showOutcome("Calibrated", true);
showFacts(byId("results"), "Results", pageData.results);
showFacts(byId("errors"), "Energy, predicted from the others", pageData.errors);
showFacts(byId("columns"), "Columns", pageData.columns);
showLevelFlight(pageData.level);

const { flights, flightCount } = pageData;
const shown = flights.length < flightCount ? `, for ${flights.length} of ${flightCount} flights` : "";
byId("flights-heading").textContent = `Power over time in the air${shown}`;
for (const { name, times, modelled, measured } of flights) {
  comparison(byId("flights"), { name, unit: "W", xUnit: "s" }, times, modelled, measured);
}
