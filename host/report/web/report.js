// Draws the survey that html.c wrote. Verdicts and figures all come from there.
const byId = (id) => document.getElementById(id);
const [sheets, curves, ...rows] = JSON.parse(byId("survey").textContent);
const texts = rows.pop();
const ROLES = ["plain", "hand", "control"];
const SYMBOLS = { yes: "✓", partial: "◐", no: "✗", illegal: "⊘", faster: "▲", same: "=",
                  slower: "▼", unclear: "?", failed: "!", skipped: "–" };
const LANE_MARKS = { single: "1", parallel: "n" };

const rowName = (row) => `${row.name} ${row.options}`.trim();
const finding = (cell) => `${SYMBOLS[cell.standing]} ${cell.word} ${cell.figure}`.trim();
const isDecided = (cell) => !["unclear", "skipped"].includes(cell.standing);

// The places of the sheets that share a key, oldest driver first.
function groupSheets(key) {
  const groups = new Map();
  sheets.forEach((sheet, place) => groups.set(sheet[key], [...(groups.get(sheet[key]) ?? []), place]));
  return groups;
}

const newest = new Set([...groupSheets("lineage").values()].map((places) => places.at(-1)));

function hoistingBar(sheet) {
  const counts = Object.entries(sheet.hoists);
  const title = counts.map(([word, count]) => `${count} ${word}`).join(", ");
  return counts.some(([, count]) => count) && html("div", { class: "bar", title: `hoisting: ${title}` },
    counts.map(([word, count]) => html("span", { class: word, style: `flex: ${count}` })));
}

function hoistingLine({ hoists: { yes, partial, no }, evidence }) {
  const source = evidence === "code" ? "from code" : "timed";
  return yes + partial + no ? `Hoists ${yes} of ${yes + partial + no}, ${source}` : `Answer, ${source}`;
}

function drawAnswers() {
  for (const [vendor, places] of groupSheets("vendor")) {
    const shown = places.filter((place) => newest.has(place)).map((place) => sheets[place]);
    byId("answers").append(html("div", { class: "card" }, html("h3", {}, vendor), shown.map((sheet, n) => [
      html("h4", { title: sheet.heading }, sheet.label), hoistingBar(sheet),
      html("details", n ? {} : { open: "" }, html("summary", {}, hoistingLine(sheet)),
        sheet.answers.map((answer) => html("p", {}, answer))),
      !sheet.complete && html("p", { class: "bad" }, "The newest run is incomplete.")])));
  }
}

function variantTable(cell) {
  const columns = [["text", "cost"], ["registers", "registers"], ["spill", "spill bytes"],
                   ["private", "private bytes"], ["code", "code bytes"]]
    .filter(([key]) => cell.variants.some((variant) => (variant[key] ?? "") !== ""));
  return columns.length > 0 && html("div", { class: "scroll" }, html("table", { class: "grid" },
    html("tr", {}, html("th", {}, "kernel"), columns.map(([, title]) => html("th", {}, title))),
    cell.variants.map((variant, role) => html("tr", {}, html("td", { class: ROLES[role] }, ROLES[role]),
      columns.map(([key]) => html("td", {}, variant[key]))))));
}

function samplePlot(cell) {
  return plot(cell.variants.map((variant, role) => ({
    name: ROLES[role],
    points: variant.samples.split(" ").map((share, round) => [round + 1, (variant.cost * share) / 1000]),
  })), "round", cell.unit, false);
}

const block = (title, text) => text && html("div", {}, html("h4", {}, title), html("pre", {}, text));

function openDetails(row, place, cell) {
  const code = row.cells[place].find((other) => other.lane === "code");
  const source = (texts[cell.defines] ?? "") + (texts[cell.source] ?? "");
  byId("details").replaceChildren(html("div", {},
    html("form", { method: "dialog" }, html("button", { class: "close" }, "Close")),
    html("h3", {}, rowName(row)), html("p", {}, row.about),
    html("p", {}, `${sheets[place].heading}, ${cell.lane}: `,
      html("b", { class: cell.standing }, finding(cell)), ".",
      cell.speedup && ` Speedup, with its 99% interval: ${cell.speedup}.`,
      cell.lane === "code" && " Read from generated code, and not timed."),
    cell.note && html("p", { class: "faint" }, texts[cell.note]),
    row.advice && html("p", {}, html("b", {}, "Advice: "), row.advice),
    html("div", { class: "pair" }, samplePlot(cell), html("div", {}, variantTable(cell))),
    block("Log", texts[cell.log]),
    code && html("div", { class: "pair" }, code.variants.map((variant, role) =>
      block(`The counted code of ${ROLES[role]} (${code.isa})`, texts[variant.listing]))),
    block("Source", source.replace(/^#line .*\n/gm, ""))));
  byId("details").showModal();
}

function chip(row, place, cell) {
  const button = html("button", { class: `chip ${cell.standing} ${cell.lane}`, title: cell.lane },
    html("small", {}, LANE_MARKS[cell.lane]), finding(cell));
  button.onclick = () => openDetails(row, place, cell);
  return button;
}

function drawMatrix() {
  const family = byId("family").value, shape = byId("shape").value;
  const places = [...sheets.keys()].filter((place) => !byId("newest").checked || newest.has(place));
  const cellsOf = (row) => places.map((place) => row.cells[place].filter((cell) => !shape || cell.lane === shape));
  const differs = (row) => shape || places.length < sheets.length
    ? new Set(cellsOf(row).map((cells) => new Set(cells.filter(isDecided).map((cell) => cell.standing)))
        .filter((found) => found.size).map((found) => [...found].sort().join())).size > 1
    : row.differs;
  const shown = rows.filter((row) => (!family || row.family === family) &&
    cellsOf(row).flat().length && (!byId("differ").checked || differs(row)));
  byId("matrix").replaceChildren(
    html("thead", {}, html("tr", {}, html("th", {}, "probe"),
      places.map((place) => html("th", { scope: "col", title: sheets[place].heading }, sheets[place].label)))),
    html("tbody", {}, shown.map((row) => html("tr", {},
      html("th", { scope: "row", title: row.about }, rowName(row).split(/(?<=\/)/).map((part) => [part, html("wbr")])),
      cellsOf(row).map((cells, n) => html("td", {}, cells.map((cell) => chip(row, places[n], cell))))))));
  byId("count").textContent = `${shown.length} of ${rows.length} probes`;
}

function curveCard(curve, place) {
  const points = curve.rows.map((index) => rows[index]).sort((a, b) => a.position - b.position);
  const cellOf = (row, lane) => row.cells[place].find((cell) => cell.lane === lane);
  const lane = ["parallel", "fixed", "single", "code"].find((name) => cellOf(points[0], name));
  const drawing = lane && plot(ROLES.map((name, role) => ({
    name, points: points.map((row) => [row.position, cellOf(row, lane)?.variants[role]?.cost]),
  })), points[0].axis, `${cellOf(points[0], lane).unit}, ${lane}`, true);
  const spilling = points.find((row) => row.cells[place].some((cell) => cell.variants[0]?.spill > 0));
  return drawing && html("div", { class: "card" }, html("h3", {}, curve.name), drawing,
    spilling && html("p", {}, `plain spills from ${spilling.axis} = ${spilling.position}.`),
    Object.hasOwn(sheets[place].growths, curve.name) && html("p", {}, sheets[place].growths[curve.name]));
}

function drawCurves() {
  const cards = curves.map((curve) => curveCard(curve, byId("curve-sheet").value)).filter(Boolean);
  byId("curves").replaceChildren(
    ...(cards.length ? cards : [html("p", { class: "faint" }, "This driver has no numeric sweep.")]));
}

function changesBetween(older, newer) {
  return rows.flatMap((row) => row.cells[newer].flatMap((cell) => {
    const was = row.cells[older].find((other) => other.lane === cell.lane);
    return was && was.source === cell.source && isDecided(was) && isDecided(cell) && was.standing !== cell.standing
      ? html("li", {}, `${rowName(row)} (${cell.lane}): `, html("span", { class: was.standing }, finding(was)),
             " → ", html("span", { class: cell.standing }, finding(cell)))
      : [];
  }));
}

function drawHistory() {
  const cards = [...groupSheets("lineage").values()].filter((places) => places.length > 1).map((places) =>
    html("div", { class: "card" }, places.map((place, step) => {
      const changes = step ? changesBetween(places[step - 1], place) : [];
      return [html("h4", { title: sheets[place].heading }, sheets[place].label), hoistingBar(sheets[place]),
              step > 0 && html("p", {}, `Verdicts changed: ${changes.length}`), html("ul", {}, changes)];
    })));
  byId("history").replaceChildren(
    ...(cards.length ? cards : [html("p", { class: "faint" }, "No device has two driver versions here.")]));
}

for (const family of new Set(rows.map((row) => row.family)))
  byId("family").append(html("option", { value: family }, family));
sheets.forEach((sheet, place) => byId("curve-sheet").append(html("option", { value: place }, sheet.label)));
byId("curve-sheet").value = Math.max(0, sheets.findLastIndex((sheet) => sheet.evidence === "timing"));
byId("newest").checked = sheets.length > 8; // more columns than a screen holds
byId("filters").onchange = drawMatrix;
byId("curve-sheet").onchange = drawCurves;
drawAnswers();
drawMatrix();
drawCurves();
drawHistory();
