// Appended to a page together with one visit. It uses the page as a reader would, and leaves what
// it saw as the page's only text.
const seen = [];
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const words = (node) => node.textContent.replace(/\s+/g, " ").trim();
const note = (what, value) => seen.push(`${what}: ${value}`);
const see = (what, selector) => note(what, all(selector).map(words).join(" | "));

function choose(id, value) {
  const control = document.getElementById(id);
  control[control.type === "checkbox" ? "checked" : "value"] = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

const travel = (steps) => new Promise((arrived) => {
  addEventListener("popstate", () => setTimeout(arrived), { once: true });
  history.go(steps);
});
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

// The browser prints the page once it has loaded, which an open frame puts off.
function visit(steps) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.contentDocument.open();
  addEventListener("error", (event) => note("error", event.message));
  steps().catch((error) => note("error", error.stack)).finally(() => {
    window.onpageshow = null;
    for (const node of [...document.body.children]) if (node !== frame) node.remove();
    document.body.append(`\n${seen.join("\n")}\n`);
    frame.contentDocument.close();
  });
}
