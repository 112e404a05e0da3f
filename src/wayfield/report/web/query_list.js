// What the pages of `wayfield plan` share, in 2D and 3D.

function waypointStyle(index, count) {
  if (index === 0) return { name: "Start", colour: "start" };
  return index === count - 1 ? { name: "Goal", colour: "goal" } : { name: `Via ${index}`, colour: "route" };
}

/** Lists the queries of a batch that the page holds. `choose` is given the index of one that is picked. */
function showQueryList({ routes, queryCount, solvedCount }, choose, remark = "") {
  showOutcome(`${solvedCount} of ${queryCount} solved`, solvedCount === queryCount);
  byId("batch").hidden = false;
  const options = routes.map(({ number, ok, samples }) =>
    element(
      "option",
      { className: ok ? "" : "failed" },
      `${number}: ${samples ? `${fixed(samples.distance.at(-1), 2)} m` : "no route"}`,
    ),
  );
  byId("route-list").append(...options);
  byId("route-list").onchange = (event) => choose(event.target.selectedIndex);
  const failures = routes.filter((route) => !route.ok).length;
  const leftOut =
    routes.length === queryCount
      ? ""
      : `To stay small, this page holds ${routes.length} of the ${queryCount} queries` +
        (solvedCount < queryCount
          ? `, with ${failures} of the ${queryCount - solvedCount} that failed. `
          : ". ");
  byId("batch-note").textContent = `${leftOut}Pick one here, or click it on the map.${remark}`;
}

/** For each of many routes that are drawn together. */
const crowdOpacity = (count) => clamp(3 / Math.sqrt(count), 0.18, 0.45);

/** The index of the point of a 2D line that is nearest a place, and the gap from that place to the line. */
function nearestOnLine(points, place) {
  let index = null;
  let gap = Infinity;
  points.forEach((to, i) => {
    const from = points[i - 1] ?? to;
    const along = [to[0] - from[0], to[1] - from[1]];
    const reach = (place[0] - from[0]) * along[0] + (place[1] - from[1]) * along[1];
    const share = clamp(reach / (along[0] ** 2 + along[1] ** 2) || 0, 0, 1);
    const here = gapBetween(place, partWay(from, to, share));
    if (here < gap) [index, gap] = [share < 0.5 ? Math.max(i - 1, 0) : i, here];
  });
  return { index, gap };
}
