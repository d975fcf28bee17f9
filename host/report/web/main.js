// Draws what the address says, and turns every control into a change of address.
const views = [
  ["changes", "Changes", changesView, data.changes],
  ["findings", "Findings", findingsView, data.findings],
  ["kernels", "Time by kernel", kernelsView, rows.some((row) => row.launches > 0)],
  ["answers", "Answers", answersView, rows.length],
  ["curves", "Sweeps", curvesView, data.curves?.length],
  ["history", "Driver updates", historyView, updates.length],
].filter(([, , , present]) => present).map(([name, title, draw]) => ({ name, title, draw }));

const options = (prefix, values) =>
  [...new Set(values)].map((value) => html("option", { value: prefix + value }, value));
byId("show").append(html("option", { value: "" }, "every probe"),
  html("optgroup", { label: "kind of work" }, options("kind:", data.kinds ?? [])),
  html("optgroup", { label: "family" }, options("family:", rows.map((row) => row.family))));
byId("of").append(...options("", devices.map((device) => device.label)));
const driverBoxes = devices.map((device) => html("input", { type: "checkbox", name: "driver", value: device.label }));
byId("drivers").lastChild.append(...driverBoxes.map((box, place) =>
  html("label", { title: devices[place].heading }, box, ` ${deviceTitle(place)}`)));

function setControls(view) {
  for (const id of ["q", "show", "basis"]) byId(id).value = state().get(id) ?? "";
  for (const id of ["differ", "unchanged"]) byId(id).checked = state().has(id);
  byId("of").value = devices[curveDevice()]?.label;
  const chosen = chosenDevices();
  driverBoxes.forEach((box, place) => {
    box.checked = chosen.includes(place);
    box.disabled = box.checked && chosen.length === 1;
  });
  byId("drivers").firstChild.textContent = `Drivers: ${chosen.length} of ${devices.length}`;
  for (const control of document.querySelectorAll("[data-views]"))
    control.hidden = !control.dataset.views.split(" ").includes(view.name);
  byId("views").replaceChildren(...(views.length > 1 ? views : []).map(({ name, title }) => html("a", {
    id: `view-${name}`, href: address({ view: name, sort: "", open: "", on: "" }), "aria-current": name === view.name && "page",
  }, title)));
}

// A table is one stop for the Tab key, and the arrow keys move inside it.
const STOPS = "tbody a[tabindex]";
function moveInTable(event) {
  const from = event.target.closest(STOPS), cell = from?.closest("td, th");
  const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  if (!from || down === undefined || event.altKey) return;
  event.preventDefault();
  const lines = cell.closest("table").rows;
  for (let y = cell.parentNode.rowIndex + down, x = cell.cellIndex + right; lines[y]?.cells[x]; y += down, x += right) {
    const to = lines[y].cells[x].querySelector(STOPS);
    if (!to) continue;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    return to.focus();
  }
}

// Evidence opens over the view, which then stays as it is, with its focus and its scrolling.
let drawnAddress;
function draw() {
  const view = views.find(({ name }) => name === state().get("view")) ?? views[0];
  const focused = document.activeElement.id;
  if (drawnAddress !== address({ open: "", on: "" })) {
    drawnAddress = address({ open: "", on: "" });
    fill(byId("main"), { "data-view": view.name }, []).replaceChildren(html("div", {}, view.draw()));
    for (const each of document.querySelectorAll("main table")) each.querySelector(STOPS)?.setAttribute("tabindex", 0);
  }
  setControls(view);
  if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
  drawEvidence();
}

// Setting the hash itself would scroll to the top whenever it became empty.
function go(to, replacing) {
  history[replacing ? "replaceState" : "pushState"](null, "", to);
  draw();
}

byId("filters").oninput = ({ target }) => {
  const value = target.name === "driver" ? driverBoxes.filter((box) => box.checked).map((box) => box.value)
    : target.type === "checkbox" ? target.checked && "1" : target.value;
  // Typing a word is one step for Back.
  go(address({ [target.name || target.id]: value }), target.id === "q" && state().has("q"));
};
byId("filters").onsubmit = (event) => event.preventDefault();
document.onclick = (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
};
byId("evidence").oncancel = (event) => {
  event.preventDefault();
  go(address({ open: "", on: "" }));
};
byId("main").onkeydown = moveInTable;
window.onpopstate = window.onhashchange = window.onpageshow = draw;
draw();
