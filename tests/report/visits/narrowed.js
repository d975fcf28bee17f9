visit(async () => {
  see("kinds", "#kinds td");
  see("notice", "#narrowed");
  choose("q", "cos");
  see("searched", "#narrowed");
});
