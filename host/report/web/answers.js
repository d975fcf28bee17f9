// The first view: kinds of work, what to do, counts, and every probe. All four show the same rows.
function shownRows(places, basis) {
  const show = state().get("show"), onlyDiffering = state().has("differ");
  return rows.filter((row) => {
    const results = places.map((place) => resultOf(row, place, basis)).filter(Boolean);
    const compared = new Set(results.filter((result) => ratingOf(result).compares).map((result) => result.rating));
    return results.length && (!show || show === `family:${row.family}` || show === `kind:${row.kind}`) &&
      matchesSearch(row.name) && (!onlyDiffering || compared.size > 1);
  });
}

const isTimed = (result) => result.shape !== "code";
const byGain = (a, b) => isTimed(b.result) - isTimed(a.result) || b.result.gain - a.result.gain;

// As tally_rows() does; what the set of ratings comes to is looked up in rating.c's own table.
function tally(someRows, place, basis) {
  const found = someRows.map((row) => ({ row, result: resultOf(row, place, basis) })).filter(({ result }) => result);
  const set = found.reduce((bits, { result }) => bits | 1 << result.rating, 0);
  // A case that only other columns ran has given no answer here.
  const notRun = someRows.some((row) => !row.builtin && !row.devices[place]) << rules.ratings.findIndex(({ name }) => name === "unclear");
  const [best] = found.filter(({ result }) => ratingOf(result).gains)
    .sort(byGain);
  return { results: found.map(({ result }) => result), best, rating: rules.ratings[rules.together[set]], gaps: rules.gaps[set | notRun] };
}

function kindCell(kindRows, place, basis) {
  const { results, best, rating, gaps } = tally(kindRows, place, basis);
  if (!rating) return html("td", { class: "faint" }, "not run");
  const alone = basis === 0 && tally(kindRows, place, 1).rating;
  const count = (name) => results.filter((result) => ratingOf(result).name === name).length;
  const fromCode = results.some((result) => !isTimed(result));
  return html("td", {}, html("span", { class: `chip ${rating.name}${fromCode ? " code" : ""}` },
    html("b", {}, `${SYMBOLS[rating.name]} ${rating.headline}${gaps ? "?" : ""}`),
    best && isTimed(best.result) && html("span", {}, ` ${best.result.figure}`),
    results.some((result) => result.disputed) && html("b", { class: "disputed" }, " (!)"),
    rating.name === "partial" && count("yes") > 0 && html("small", {}, `yes in ${count("yes")} of ${results.length}`),
    basis === 0 && results.some((result) => result.shape === "single") && html("small", {}, "only one work-item was timed"),
    alone?.compares && alone !== rating && html("small", {}, `one work-item: ${alone.headline}`)));
}

// Each kind under each set of options, with its rows.
function kindsIn(shown) {
  const optionSets = [...new Set(shown.map((row) => row.options))];
  return data.kinds.flatMap((kind) => optionSets.map((options) => ({
    kind, title: `${kind} ${options}`.trim(), rows: shown.filter((row) => row.kind === kind && row.options === options),
  }))).filter((one) => one.rows.length);
}

function kindsSection(kinds, places, basis) {
  const hoisting = kinds.every((one) => one.rows[0].hoisting);
  return kinds.length > 0 && [
    html("h2", {}, hoisting ? "Does the compiler hoist it out of a loop, or must you?" : "Does the compiler optimise it for you?"),
    ["q", "differ"].some((filter) => state().has(filter)) &&
      html("p", { id: "narrowed" }, "These answers count only the probes that pass your filters."),
    table("kinds", ["kind of work", ...places.map(deviceTitle)], kinds.map((one) => [
      html("a", { href: address({ show: `kind:${one.kind}` }) }, one.title),
      ...places.map((place) => kindCell(one.rows, place, basis))]), "wide tall-on-phone"),
    paragraph("9x: by hand it is up to 9 times as fast. In part: only some cases, or some of the work. Illegal: no compiler may, so you must. " +
      "A dashed box, or (code), is from generated code and was not timed. ?: some cases gave no answer. (!): machines disagree.", "faint"),
    !state().has("show") && rows.some((row) => row.builtin) &&
      html("p", {}, html("a", { href: address({ show: "family:builtin" }) }, "See each built-in by itself"))];
}

function adviceSection(kinds, places, basis) {
  const cards = places.map((place) => {
    const first = kinds.map((one) => tally(one.rows, place, basis).best).filter(Boolean)
      .sort(byGain).slice(0, 3);
    return first.length > 0 && html("div", { class: "card" }, html("h3", {}, deviceTitle(place)),
      html("ol", {}, first.map(({ row, result }) => html("li", {},
        html("a", { href: address({ open: row.name, on: devices[place].label }) }, `${row.kind}, ${result.figure}`),
        `: ${texts[result.advice]}`))));
  }).filter(Boolean);
  return cards.length > 0 && [html("h2", {}, "What to do first"), html("div", { class: "cards" }, cards)];
}

function countsSection(shown, places, basis) {
  const groups = [["probes", shown.filter((row) => !row.builtin)], ["built-ins", shown.filter((row) => row.builtin)]];
  const lines = groups.flatMap(([name, group]) => rules.ratings.map((rating) => ({
    name: `${name}: ${rating.name}`,
    counts: places.map((place) => tally(group, place, basis).results.filter((result) => ratingOf(result) === rating).length || ""),
  }))).filter(({ counts }) => counts.some(Boolean));
  return html("details", {}, html("summary", {}, html("h2", {}, "How many got each answer")),
    table("counts", ["answer", ...places.map(deviceTitle)], lines.map(({ name, counts }) => [name, ...counts]), "wide"));
}

function chip(row, place, basis, href) {
  const result = resultOf(row, place, basis);
  if (!result) return "";
  const { name } = ratingOf(result), one = result.shape === "parallel" && row.devices[place].one;
  return html("a", { href, tabindex: -1,
                     class: `chip ${result.disputed ? "disputed" : name}${isTimed(result) ? "" : " code"}`, "data-rating": name },
    html("b", {}, `${SYMBOLS[name]} ${result.word}`), html("span", {}, ` ${result.figure}`),
    result.disputed && html("b", {}, " (!)"), one && html("small", {}, `one: ${one}`),
    basis === 0 && result.shape === "single" && html("small", {}, "only one work-item"));
}

function keyOf(shown, places, basis) {
  const used = new Set(places.flatMap((place) => tally(shown, place, basis).results.map(ratingOf)));
  return html("ul", { class: "key" },
    rules.ratings.filter((rating) => used.has(rating)).map(({ name, meaning }) =>
      html("li", {}, html("b", { class: name }, `${SYMBOLS[name]} ${name}`), ` ${meaning}`)),
    [["9x", "by hand it is 9 times as fast"], ["+9 instr.", "instructions that stay in the loop"],
     ["dashed", "from generated code, not timed"], ["one:", "the answer with one work-item, where it differs"],
     ["(!)", "machines disagree"]].map(([sign, meaning]) => html("li", {}, html("b", {}, sign), ` ${meaning}`)));
}

function matrixSection(shown, places, basis) {
  const gainOn = (place) => (row) => {
    const result = resultOf(row, place, basis);
    return result && ratingOf(result).gains ? result.gain : 0;
  };
  const order = new Map([["name", (row) => row.name], ...places.map((place) => [devices[place].label, gainOn(place)])]);
  const base = address({ open: "", on: "" });
  const link = (row, place) => `${base}${base === "#" ? "" : "&"}${new URLSearchParams({ open: row.name, on: devices[place].label })}`;
  return [html("h2", {}, `Every probe (${shown.length} of ${rows.length})`), keyOf(shown, places, basis),
    paragraph("Open an answer for its evidence; the arrow keys move between them. A driver's name sorts by what hand gains there.", "faint"),
    table("matrix", [sortingTitle("probe", "name"), ...places.map((place) => sortingTitle(deviceTitle(place), devices[place].label))],
      sorted(shown, order).map((row) => [html("span", { title: row.question }, breakable(row.name)),
        ...places.map((place) => chip(row, place, basis, link(row, place)))]), "wide tall")];
}

const warningsOf = (places) => places.flatMap((place) =>
  devices[place].warnings.map((warning) => paragraph(`${devices[place].label}: ${warning}`, "bad")));

function answersView() {
  const places = chosenDevices(), basis = chosenBasis(), shown = shownRows(places, basis), kinds = kindsIn(shown);
  if (!shown.length) return paragraph("No probe passes these filters.");
  const summary = [adviceSection(kinds, places, basis), countsSection(shown, places, basis)];
  const matrix = matrixSection(shown, places, basis);
  // Whoever searched or chose wants the probes themselves.
  return [warningsOf(places), kindsSection(kinds, places, basis),
          state().has("q") || state().has("show") ? [matrix, summary] : [summary, matrix]];
}
