// The data that html.c wrote, and the page's state, all of which lives in its address.
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("data").textContent);
const data = rows.pop();
const { texts, rules, devices = [] } = data;

// Elements are only ever built here, so text from drivers and users stays text.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const state = () => new URLSearchParams(location.hash.slice(1));

// The present address with these changes. A list repeats its key, and an empty value drops it.
function address(changes) {
  const next = state();
  for (const [key, value] of Object.entries(changes)) {
    next.delete(key);
    for (const item of [value].flat().filter(Boolean)) next.append(key, item);
  }
  return `#${next}`;
}

// The places in `devices` of the chosen drivers.
function chosenDevices() {
  const named = [...devices.keys()].filter((place) => state().getAll("driver").includes(devices[place].label));
  return named.length ? named : [...devices.keys()].filter((place) => devices[place].first);
}

// The result that speaks for a row on a device. `basis` is a place in rating.h's Basis.
const chosenBasis = () => Math.max(0, ["", "one", "code"].indexOf(state().get("basis")));
const resultOf = (row, place, basis) => row.devices[place]?.results[row.devices[place].speakers[basis]];
const ratingOf = (result) => rules.ratings[result.rating];

function matchesSearch(...fields) {
  const text = fields.join(" ").toLowerCase();
  return (state().get("q") ?? "").toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

const SYMBOLS = { yes: "✓", partial: "◐", no: "✗", illegal: "⊘", faster: "▲", same: "=", slower: "▼",
                  unclear: "?", failed: "!", skipped: "–", measured: "" };
const breakable = (name) => name.split(/(?<=\/)/).map((part) => [part, html("wbr")]);
const deviceTitle = (place) => `${devices[place].label}${devices[place].untimed ? " (code)" : ""}`;
const paragraph = (text, kind) => text && html("p", { class: kind }, text);

// `lines` are lists of cells, the first of which heads its line.
function table(id, titles, lines, kind = "") {
  const cell = (tag, content, attributes) =>
    content instanceof HTMLTableCellElement ? content : html(tag, attributes, content);
  return lines.length > 0 && html("div", { class: `scroll ${kind}` },
    html("table", { id, class: "grid", style: `--columns: ${titles.length - 1}` },
      html("thead", {}, html("tr", {}, titles.map((title) => cell("th", title, { scope: "col" })))),
      html("tbody", {}, lines.map(([head, ...rest]) =>
        html("tr", {}, cell("th", head, { scope: "row" }), rest.map((content) => cell("td", content, {})))))));
}

// A column's title that sorts by it, and then the other way round.
function sortingTitle(title, key) {
  const order = state().get("sort") === key ? "descending" : state().get("sort") === `-${key}` && "ascending";
  return html("th", { scope: "col", "aria-sort": order },
    html("a", { id: `sort-${key}`, href: address({ sort: order === "descending" ? `-${key}` : key }) }, title));
}

// `values` gives, for each key, what an item is sorted by: the greatest number or the first text first.
function sorted(items, values) {
  const key = state().get("sort") ?? "", value = values.get(key.replace(/^-/, ""));
  const compare = (a, b) => typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : (a < b) - (a > b);
  return value ? [...items].sort((a, b) => (key.startsWith("-") ? -1 : 1) * compare(value(a), value(b))) : items;
}
