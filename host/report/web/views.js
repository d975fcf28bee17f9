// The other views: an application's kernels, sweeps, driver updates, a diff, and what hoist found.
function timeText(nanoseconds) {
  const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "us"]].find(([least]) => nanoseconds >= least) ?? [1, "ns"];
  return `${Number((nanoseconds / size).toPrecision(3))} ${unit}`;
}

function kernelsView() {
  const places = chosenDevices();
  const kernels = rows.filter((row) => row.launches > 0 && matchesSearch(row.name));
  const timeOn = (place) => (row) => row.devices[place]?.total ?? 0;
  const sums = places.map((place) => kernels.reduce((sum, row) => sum + timeOn(place)(row), 0));
  const total = (place, n) => {
    const missing = kernels.filter((row) => !timeOn(place)(row)).length;
    return html("b", {}, !sums[n] ? "not timed" : missing ? `over ${timeText(sums[n])} (${missing} not timed)` : timeText(sums[n]));
  };
  const cell = (row, place, n) => row.devices[place] && html("a", {
    class: "meter", tabindex: -1, style: `--share: ${100 * timeOn(place)(row) / (sums[n] || 1)}%`,
    href: address({ open: row.name, on: devices[place].label }),
  }, timeOn(place)(row) ? timeText(timeOn(place)(row)) : resultOf(row, place, 0).word);
  const order = new Map([["name", (row) => row.name], ["launches", (row) => row.launches], ["share", (row) => row.share],
                         ...places.map((place) => [devices[place].label, timeOn(place)])]);
  return [warningsOf(places), html("h2", {}, "What would the application's kernels cost on each device?"),
    paragraph("Each time is that of one launch, times the launches; its bar is its part of the column. " +
              "The share is the kernel's part of the application's kernel time when it was captured.", "faint"),
    table("kernels", [sortingTitle("kernel", "name"), sortingTitle("launches", "launches"), sortingTitle("share", "share"),
                      ...places.map((place) => sortingTitle(deviceTitle(place), devices[place].label))],
      [["all kernels", "", "", ...places.map(total)],
       ...sorted(kernels, order).map((row) => [breakable(row.name), row.launches, `${(100 * row.share).toFixed(1)}%`,
         ...places.map((place, n) => cell(row, place, n))])], "wide")];
}

function curveDevice() {
  const named = devices.findIndex((device) => device.label === state().get("of"));
  return named >= 0 ? named : Math.max(0, devices.findLastIndex((device) => !device.untimed));
}

function curveCard(curve, place, basis) {
  const points = curve.rows.map((index) => ({ x: rows[index].position, result: resultOf(rows[index], place, basis) }))
    .filter(({ result }) => result).sort((a, b) => a.x - b.x);
  const drawn = points.filter(({ result }) => isPlotted(result) && result.unit === points[0].result.unit);
  const drawing = drawn.length > 0 && plot(ROLES.map((name, role) => ({
    name, points: drawn.map(({ x, result }) => [x, result.variants[role]?.cost]),
  })), curve.axis, UNIT_TITLES[drawn[0].result.unit], true);
  const spilling = curve.rows.map((index) => rows[index])
    .find((row) => row.devices[place]?.results.some((result) => result.variants[0]?.spill > 0));
  const { growths } = devices[place];
  return points.length > 0 && html("div", { class: "card" }, html("h3", {}, curve.name), drawing,
    drawn.length < points.length && paragraph(`Unclear, and not drawn: ${points.length - drawn.length} of ${points.length} points.`, "faint"),
    spilling && paragraph(`Plain spills registers from ${spilling.position} on.`),
    Object.hasOwn(growths, curve.name) && paragraph(growths[curve.name]));
}

function curvesView() {
  const cards = data.curves.map((curve) => curveCard(curve, curveDevice(), chosenBasis())).filter(Boolean);
  return [html("h2", {}, `How cost grows on ${deviceTitle(curveDevice())}`),
    paragraph("plain is the kernel as you would write it, hand is optimised by hand, and control cannot be optimised.", "faint"),
    cards.length ? html("div", { class: "cards" }, cards) : paragraph("This driver has no such results.")];
}

// The places of each two drivers of one device that follow each other.
const updates = [...devices.keys()].filter((place) => devices[place].lineage === devices[place - 1]?.lineage)
  .map((place) => [place - 1, place]);

function historyView() {
  return updates.map((pair) => {
    const changed = rows.filter((row) => {
      const [was, is] = pair.map((place) => resultOf(row, place, 0));
      return was && is && ratingOf(was).compares && ratingOf(is).compares &&
        was.rating !== is.rating && matchesSearch(row.name);
    });
    return [html("h2", {}, `${pair.map(deviceTitle).join(" → ")}: ${changed.length} changed`),
      table(undefined, ["probe", "before", "after"], changed.map((row) => [
        [breakable(row.name), new Set(pair.map((place) => resultOf(row, place, 0).hash)).size > 1 && html("small", {}, "the probe was edited too")],
        ...pair.map((place) => chip(row, place, 0, address({ open: row.name, on: devices[place].label })))]), "wide")];
  });
}

function changesView() {
  const { changes } = data;
  const shown = changes.filter((one) => (state().has("unchanged") || !one.unchanged) && matchesSearch(one.name, one.device, one.group));
  const order = new Map([["name", (one) => one.name], ["factor", (one) => one.slowdown ?? 0]]);
  const several = new Set(changes.map((one) => one.device)).size > 1;
  return [paragraph("Changed results come first, then slowdowns by size. The factor is the new time over the old, for the kernel that fared worst: " +
              "plain, as you would write it, or hand, optimised by hand. Open a line for its evidence.", "faint"),
    paragraph("Each line is a cell: one probe in one launch. single is one work-item, parallel is many, fixed is the range that its header gives, " +
              "and code is read from generated code. A time is for one turn of the loop where the probe counts them, and else for a launch. " +
              "The verdict says whether the compiler optimises plain by itself (yes, partial, no), or else how hand compares with plain (faster, same, slower).", "faint"),
    table("changes", [sortingTitle("probe", "name"), "change", "kernel", "old", "new", sortingTitle("factor", "factor"), "verdict"],
      sorted(shown, order).map((one) => [
        [html("a", { tabindex: -1, href: address({ open: one.name, on: one.device }) }, breakable(one.name)),
         several && html("small", {}, one.device), one.why && html("small", {}, one.why)],
        html("b", { class: one.tone }, one.group), one.kernel, one.old, one.new, one.factor, one.verdicts]), "wide")];
}

const patchBlock = (patch) => html("pre", { class: "patch", tabindex: 0 }, patch.split(/(?<=\n)/).map((line) =>
  html("span", { class: { "+": "yes", "-": "no", "@": "faint" }[line[0]] }, line)));

const OUTCOMES = { patched: "the rewrite is right and faster", hoisted: "the compiler does it already",
                   "no-gain": "the rewrite is no faster", refused: "moving it is not safe, or cannot be written",
                   untimed: "there is no launch to time it with" };

function findingCard(finding) {
  const lines = finding.trials.map(({ device, tone, outcome, speedup, note }) => html("p", {},
    html("b", { class: tone }, outcome), device && ` on ${device}`, speedup && `, ${speedup}`, `: ${note}`));
  const patch = finding.patch && patchBlock(finding.patch);
  return html("section", { class: "card finding" }, html("h3", {}, `${finding.place}, in ${finding.kernel}`),
    html("p", {}, `${finding.kind}: `, html("code", {}, finding.expression)), lines,
    finding.assumes && paragraph(`It assumes ${finding.assumes}.`),
    finding.inPatch ? patch : folded("The rewrite, which is not in the patch", patch));
}

function findingsView() {
  const shown = data.findings.filter((one) => matchesSearch(one.place, one.kernel, one.expression, one.trials.map((trial) => trial.outcome)));
  const used = Object.entries(OUTCOMES).filter(([name]) => shown.some((one) => one.trials.some((trial) => trial.outcome === name)));
  return [html("ul", { class: "key" }, used.map(([name, meaning]) => html("li", {}, html("b", {}, name), ` ${meaning}`)),
      shown.some((one) => one.trials.some((trial) => trial.speedup)) &&
        html("li", {}, html("b", {}, "9x (8 to 10)"), " how many times as fast the kernel gets, and its 99% interval")),
    shown.map(findingCard)];
}
