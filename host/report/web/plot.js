"use strict";
// Elements are only ever built here, so text from drivers and users stays text.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const shortNumber = (value) => String(Number(value.toPrecision(3)));

// Plots series of {name, points: [[x, y]]} with a logarithmic y. A curve has a logarithmic x too.
function plot(series, xTitle, yTitle, isCurve) {
  const [width, height, left, right, top, bottom] = [360, 200, 50, 52, 20, 34];
  const usable = ([x, y]) => y > 0 && (!isCurve || x > 0);
  const drawn = series.map((one) => ({ name: one.name, points: one.points.filter(usable) }))
    .filter((one) => one.points.length);
  const all = drawn.flatMap((one) => one.points);
  if (!all.length) return null;
  const scale = (values, from, to, warp) => {
    const [low, high] = [warp(Math.min(...values)), warp(Math.max(...values))];
    return (value) => from + (to - from) * (high > low ? (warp(value) - low) / (high - low) : 0.5);
  };
  const xs = all.map((point) => point[0]), ys = all.map((point) => point[1]);
  const [low, high] = [Math.min(...ys) / 1.1, Math.max(...ys) * 1.1];
  const x = scale(xs, left + 6, width - right, isCurve ? Math.log : Number);
  const y = scale([low, high], height - bottom, top, Math.log);
  const xTicks = isCurve ? [...new Set(xs)] : [Math.min(...xs), Math.max(...xs)];
  const axis = svg("g", { class: "axis" },
    [low, Math.sqrt(low * high), high].map((tick) => [
      svg("line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: left - 4, y: y(tick) + 4, "text-anchor": "end" }, shortNumber(tick))]),
    xTicks.map((tick) =>
      svg("text", { x: x(tick), y: height - bottom + 14, "text-anchor": "middle" }, shortNumber(tick))),
    svg("text", { x: width / 2, y: height - 3, "text-anchor": "middle" }, xTitle),
    svg("text", { x: 2, y: 10 }, yTitle));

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
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img",
                      "aria-label": `${yTitle} by ${xTitle}` }, axis, marks);
}
