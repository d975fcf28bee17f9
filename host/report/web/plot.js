// Plots, as SVG.
function tickText(value) {
  const [size, letter] = [[1e9, "G"], [1e6, "M"], [1e3, "k"]].find(([least]) => value >= least) ?? [1, ""];
  return `${Number((value / size).toPrecision(3))}${letter}`;
}

const logAxis = (ticks, title) => ({ ticks, warp: Math.log, title: `${title} (log scale)` });

// An axis with round ticks: from 0, or logarithmic where that is wanted or the values span a wide range.
function axisFor(values, title, wantsLog) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (wantsLog || most > 20 * least) {
    const from = Math.floor(Math.log10(least)), steps = most > 100 * least ? [1] : [1, 2, 5];
    const round = Array.from({ length: Math.ceil(Math.log10(most)) - from + 2 }, (_, n) => steps.map((step) => step * 10 ** (from + n))).flat();
    return logAxis(round.slice(Math.max(0, round.findLastIndex((tick) => tick <= least)), round.findIndex((tick) => tick > most) + 1), title);
  }
  const power = 10 ** Math.floor(Math.log10(most / 4));
  const step = power * [1, 2, 5, 10].find((factor) => most <= 5 * factor * power);
  return { ticks: Array.from({ length: Math.ceil(most / step) + 1 }, (_, n) => n * step), warp: Number, title };
}

// Draws series of {name, points: [[x, y]]}. A curve has its x at the points of a sweep.
function plot(series, xTitle, yTitle, isCurve) {
  const [width, height, left, right, top, bottom] = [380, 230, 58, 58, 12, 42];
  const drawn = series.map((one) => ({ name: one.name, points: one.points.filter(([x, y]) => x > 0 && y > 0) }))
    .filter((one) => one.points.length > isCurve);
  const all = drawn.flatMap((one) => one.points);
  if (!all.length) return null;
  const across = isCurve ? logAxis([...new Set(all.map(([x]) => x))].sort((a, b) => a - b), xTitle)
    : axisFor([Math.max(5, ...all.map(([x]) => x))], xTitle);
  const up = axisFor(all.map(([, y]) => y), yTitle, isCurve);
  const scale = ({ ticks, warp }, from, to) => (value) =>
    from + (to - from) * (warp(value) - warp(ticks[0])) / (warp(ticks.at(-1)) - warp(ticks[0]) || 1);
  const x = scale(across, left + 8, width - right), y = scale(up, height - bottom, top);
  const axes = svg("g", { class: "axis" },
    up.ticks.map((tick) => [svg("line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) }),
                            svg("text", { x: left - 5, y: y(tick) + 4, "text-anchor": "end" }, tickText(tick))]),
    across.ticks.map((tick) => svg("text", { x: x(tick), y: height - bottom + 16, "text-anchor": "middle" }, tickText(tick))),
    svg("text", { x: (left + width - right) / 2, y: height - 6, "text-anchor": "middle" }, across.title),
    svg("text", { transform: `translate(12 ${(top + height - bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, up.title));

  // Labels go down from the highest series, and never onto each other.
  let labelY = 0;
  const end = (one) => one.points.at(-1)[1];
  const marks = drawn.sort((a, b) => end(b) - end(a)).map((one) => {
    labelY = Math.max(y(end(one)) + 4, labelY + 12);
    return svg("g", { class: one.name },
      svg("polyline", { points: one.points.map((point) => [x(point[0]), y(point[1])]).join(" ") }),
      one.points.map((point) => svg("circle", { cx: x(point[0]), cy: y(point[1]), r: 2.2 })),
      svg("text", { x: width - right + 6, y: labelY }, one.name));
  });
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${up.title} by ${across.title}` }, axes, marks);
}

const ROLES = ["plain", "hand", "control"];
const UNIT_TITLES = { "ns/trip": "nanoseconds a trip", "ns/launch": "nanoseconds a launch", instructions: "instructions a trip" };

// The costs of an unclear result may be no more than the clock's step.
const isPlotted = (result) => result && ratingOf(result).name !== "unclear";
