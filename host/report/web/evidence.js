// What opens over the page: the answer first, then the loops, then the figures behind it.
const codeBlock = (title, text) => text && html("div", {}, html("h4", {}, title), html("pre", { tabindex: 0 }, text));
const folded = (title, ...content) => content.flat().some(Boolean) && html("details", {}, html("summary", {}, title), content);

function answerOf(result) {
  return [html("p", { class: `answer ${ratingOf(result).name}` }, texts[result.sentence]),
    paragraph(result.shape === "code" ? "This is read from generated code, and not timed."
      : `Timed with ${result.basis}.${result.speedup && ` Hand's speed against plain's, with its 99% interval: ${result.speedup}.`}`, "faint"),
    result.disputed && paragraph("(!) This is the newest machine's answer, and others disagree.", "bad"),
    paragraph(texts[result.note], result.disputed ? "" : "faint")];
}

function loopsOf(result) {
  const [plain, hand, helpers, glossary] = (result.excerpt ?? []).map((place) => texts[place]);
  return [html("div", { class: "pair" }, codeBlock(hand ? "plain: as you would write it" : "The kernel", plain),
                                         codeBlock("hand: optimised by hand", hand)),
          codeBlock("It calls", helpers), paragraph(glossary, "faint")];
}

function figuresOf(result, title) {
  const columns = [["text", result.textUnit], ["registers", "registers"], ["spill", "spill bytes"],
                   ["private", "private bytes"], ["code", "code bytes"]]
    .filter(([key]) => result.variants.some((variant) => (variant[key] ?? "") !== ""));
  const rounds = isPlotted(result) && plot(result.variants.map((variant, role) => ({
    name: ROLES[role],
    points: variant.samples.split(" ").map((share, round) => [round + 1, (variant.cost * share) / 1000]),
  })), "round of timing", UNIT_TITLES[result.unit], false);
  return html("section", {}, html("h3", {}, `${title}: `, html("span", { class: ratingOf(result).name }, findingText(result))),
    html("div", { class: "pair" },
      columns.length > 0 && html("div", {}, table(undefined, ["kernel", ...columns.map(([, name]) => name)],
        result.variants.map((variant, role) => [ROLES[role], ...columns.map(([key]) => variant[key])]))), rounds),
    codeBlock("Log", texts[result.log]),
    folded(`The loops' instructions (${result.isa})`,
      result.variants.map((variant, role) => codeBlock(ROLES[role], texts[variant.listing])),
      texts[result.variants[1]?.listing] && paragraph("- marks what only plain has in a trip, and + what only hand has.", "faint")));
}

const sourceOf = (result) => folded("The whole source",
  codeBlock("As it is built", (texts[result.defines] + texts[result.source]).replace(/^#line .*\n/gm, "")));
const findingText = (result) =>
  `${SYMBOLS[ratingOf(result).name]} ${result.word} ${result.figure}${result.disputed ? " (!)" : ""}`.trim();

function probeEvidence(row, place) {
  const result = resultOf(row, place, chosenBasis()) ?? resultOf(row, place, 0);
  const { results, one } = row.devices[place];
  return [paragraph(row.question), answerOf(result),
    one && result.shape === "parallel" && paragraph(`With one work-item the answer is “${one}”.`),
    loopsOf(result),
    texts[result.advice] && html("p", { class: "advice" }, html("b", {}, "Advice: "), texts[result.advice]),
    [result, ...results.filter((other) => other !== result)].map((each) => figuresOf(each, each.basis)),
    result.variants.length > 2 && paragraph("control is written so that no compiler can optimise it. A trip is one turn of the loop.", "faint"),
    sourceOf(result)];
}

function changeEvidence(change) {
  const shown = change.after ?? change.before;
  return [html("p", { class: `answer ${change.tone}` }, [change.group, change.times, change.verdicts].filter(Boolean).join("; ")),
    paragraph(change.why), loopsOf(shown),
    [["Before", change.before], ["After", change.after]].map(([title, result]) => result && figuresOf(result, title)),
    sourceOf(shown)];
}

// The title, the device and the content that the address asks for; or nothing.
function evidenceAskedFor() {
  const [name, on] = [state().get("open"), state().get("on")];
  const change = data.changes?.find((one) => one.name === name && one.device === on);
  if (change) return [name, on, changeEvidence(change)];
  const row = rows.find((one) => one.name === name), place = devices.findIndex((device) => device.label === on);
  return row?.devices[place] && [name, devices[place].heading, probeEvidence(row, place)];
}

function drawEvidence() {
  const dialog = byId("evidence"), asked = evidenceAskedFor();
  if (!asked) return dialog.close();
  const [name, device, content] = asked;
  dialog.replaceChildren(
    html("header", {}, html("div", {}, html("h2", { id: "evidence-title" }, breakable(name)), paragraph(device, "faint")),
      html("a", { class: "button", id: "close", href: address({ open: "", on: "" }) }, "Close")),
    html("div", { class: "body", tabindex: -1 }, content));
  if (!dialog.open) dialog.showModal();
}
