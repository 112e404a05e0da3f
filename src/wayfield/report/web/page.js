// The shell that every page shares: its data, heading and tables.

const byId = (id) => document.getElementById(id);
const pageData = JSON.parse(byId("page-data").textContent);
const rootStyle = getComputedStyle(document.documentElement);

/** The value of a CSS variable, such as "route", for drawing on a canvas. */
const colourOf = (name) => rootStyle.getPropertyValue(`--${name}`).trim();
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function loadImage(url) {
  return new Promise((resolve, reject) => {
    const image = element("img", { onload: () => resolve(image), onerror: reject, src: url });
  });
}

/** JSON has no infinity, so it arrives as null. */
function fixed(value, decimals) {
  return value === null ? "∞" : value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "");
}

const LARGEST_CODE = 4095;

/** Reads what append_code() wrote. */
function codeAt(letters, index) {
  const digit = (at) => letters.charCodeAt(at) - "?".charCodeAt(0);
  return 64 * digit(2 * index) + digit(2 * index + 1);
}

/** The largest of 1, 2 or 5 times a power of ten that is at most `limit`. */
function roundStep(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return ([5, 2].find((factor) => factor * power <= limit) ?? 1) * power;
}

/** Hides the error that sums of round steps gather. */
const tidy = (value) => String(Number(value.toPrecision(10)));

function showOutcome(text, succeeded) {
  Object.assign(byId("outcome"), { textContent: text, className: succeeded ? "" : "failed" });
}

/** Fills a card with rows of [name, value], or hides it if there are none. */
function showFacts(card, heading, facts) {
  const rows = facts.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  card.replaceChildren(element("h2", {}, heading), element("dl", {}, ...rows));
  card.hidden = rows.length === 0;
}

/** A message that starts with a file's name keeps its case. */
const asSentence = (text) => text.replace(/^[a-z](?=[a-z-]* )/, (letter) => letter.toUpperCase());

/** Why the run failed, if it did. */
function showReason(text) {
  Object.assign(byId("reason"), { textContent: asSentence(text), hidden: !text });
}

byId("title").textContent = pageData.title;
document.title = `${pageData.title} · Wayfield`;
for (const warning of pageData.warnings ?? []) {
  byId("warnings").append(element("p", {}, asSentence(warning)));
  byId("warnings").hidden = false;
}
showFacts(byId("settings"), "Settings", pageData.settings);
