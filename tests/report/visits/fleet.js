visit(async () => {
  see("chip", "#matrix .chip.disputed");
  see("kind", "#kinds td");
  all("#matrix .chip")[0].click();
  see("evidence", "dialog .body > p");
});
