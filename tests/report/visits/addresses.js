// The page is opened at an address that chooses a family.
visit(async () => {
  const where = () => `${document.getElementById("show").value}, ${all("#matrix tbody tr").length} rows, ` +
    `${all("#matrix thead th").length - 1} drivers, ${all("dialog[open]").length} open`;
  note("opened", where());
  choose("show", "");
  note("markup", all("main i, #filters i").length);
  see("kinds", "#kinds tbody td");
  choose("q", "gua");
  choose("q", "GUARDED");
  note("searched", where());
  all("#drivers input")[0].click();
  all("#matrix .chip")[0].click();
  note("clicked", where());
  see("evidence", "dialog .answer, dialog .advice");
  note("loops", all("dialog .pair pre").slice(0, 2).map((pre) => pre.textContent.includes("in[1]")).join());
  for (let step = 0; step < 4; step++) {
    await travel(-1);
    note("back", where());
  }
  await travel(1);
  all("#matrix thead a").at(-1).click();
  see("sorted first", "#matrix tbody tr:first-child th");

  note("tab stops", all("#matrix tbody a").filter((link) => link.tabIndex === 0).length);
  all("#matrix tbody a")[0].focus();
  press("ArrowRight");
  note("arrow", words(document.activeElement));

  choose("differ", true);
  see("differ", "#matrix tbody th");
  document.getElementById("view-history").click();
  see("history", "main tbody tr");
  document.getElementById("view-curves").click();
  choose("of", document.getElementById("of").options[0].value);
  note("axes", all("svg")[0].getAttribute("aria-label"));
  document.getElementById("view-answers").click();
  await travel(-1);
  note("curves of", `${document.getElementById("of").value}; ${words(all("main h2")[0])}`);
});
