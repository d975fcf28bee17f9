visit(async () => {
  see("order", "#changes tbody a");
  see("changes", "#changes tbody b");
  all("#changes tbody a").at(-2).click();
  see("evidence", "dialog .answer, dialog h3");
  note("plots", all("dialog svg").length);
  document.getElementById("close").click();
  choose("unchanged", true);
  see("all", "#changes tbody a");
});
