// Under each filter, the counts and the kinds must be what the table of every probe shows.
visit(async () => {
  const lines = (id) => all(`#${id} tbody tr`).map((line) => [...line.cells]);
  const ratingsIn = (someLines, column) =>
    someLines.map((cells) => cells[column].querySelector(".chip")?.dataset.rating).filter(Boolean);
  let checked = 0;

  function check(filter) {
    const matrix = lines("matrix");
    for (let column = 1; column < all("#matrix thead th").length; column++) {
      const counted = lines("counts").flatMap((cells) => Array(Number(words(cells[column]))).fill(words(cells[0]).split(": ")[1]));
      if (counted.sort().join() !== ratingsIn(matrix, column).sort().join()) note("wrong counts", filter);
      for (const cells of lines("kinds")) {
        const names = new Set(rows.filter((row) => row.kind === words(cells[0])).map((row) => row.name));
        const found = new Set(ratingsIn(matrix.filter(([name]) => names.has(words(name))), column));
        const missed = found.has("no") || found.has("illegal");
        const word = found.has("partial") || (found.has("yes") && missed) ? "in part"
          : ["no", "illegal", "yes"].find((name) => found.has(name));
        if (word && !words(cells[column]).slice(2).startsWith(word)) note("wrong kind", `${filter}, ${words(cells[0])}`);
        checked++;
      }
    }
  }

  const blank = () => [...all("#matrix thead th").keys()].slice(1).filter((column) => !ratingsIn(lines("matrix"), column).length).length;
  note("blank columns", blank());
  note("headline", lines("kinds").map((cells) => cells.map((cell) => words(cell.querySelector("b") ?? cell).replace(/^\W /, "")).join(";")).join("/"));
  const filters = [["basis", "one"], ["basis", "code"], ["differ", true], ["q", "float"], ["show", "family:licm"],
                   ["show", "kind:exp, log"], ["basis", ""], ["q", ""], ["show", ""]];
  for (const [id, value] of filters) {
    choose(id, value);
    check(`${id} ${value}`);
  }
  const differing = lines("matrix").length;
  all("#drivers input:checked")[0].click();
  check("a driver less");
  note("hiding a driver adds rows", lines("matrix").length > differing);
  note("checked", checked > 100);
});
