// Appended to a report: uses it as a reader would, and leaves what it saw as the page's text.
const seen = [];
const see = (what, selector) => seen.push(
  `${what}: ${[...document.querySelectorAll(selector)].map((node) => node.textContent).join(" | ")}`);
const count = (what, selector) => seen.push(`${what}: ${document.querySelectorAll(selector).length}`);
function choose(id, property, value) {
  document.getElementById(id)[property] = value;
  document.getElementById(id).dispatchEvent(new Event("change", { bubbles: true }));
}

see("answers", "#answers h4");
count("rows", "#matrix tbody tr");
count("markup", "#matrix i, #answers i, #history i");
choose("family", "value", "registers");
count("family", "#matrix tbody tr");
choose("family", "value", "");
choose("differ", "checked", true);
see("differ", "#matrix tbody th");
choose("shape", "value", "parallel");
see("chips", "#matrix .chip");
document.querySelector("#matrix .chip.no").click();
see("details", "dialog[open] h3, dialog[open] p b");
count("plotted", "dialog[open] polyline");
count("source", "dialog[open] pre");
see("curves", "#curves h3");
see("history", "#history li");
choose("differ", "checked", false);
choose("newest", "checked", true);
count("columns", "#matrix thead th");
document.body.textContent = `\n${seen.join("\n")}\n`;
