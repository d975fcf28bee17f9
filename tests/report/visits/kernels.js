visit(async () => {
  note("kernels", all("#kernels tbody tr").map((line) => [...line.cells].map(words).join(";")).join(" | "));
  all("#kernels tbody a")[0].click();
  see("evidence", "dialog .answer");
});
