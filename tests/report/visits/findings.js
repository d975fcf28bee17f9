visit(async () => {
  see("places", ".finding h3");
  note("removed", all(".patch .no").map(words).at(-1));
  see("added", ".patch .yes");
  choose("q", "cos");
  note("others", all(".finding").length);
});
