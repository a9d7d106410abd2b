const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

for (const panel of document.querySelectorAll(".answers")) {
  const search = panel.querySelector("input");
  const verdict = panel.querySelector("select");
  const rows = [...panel.querySelectorAll("tbody tr")].map((row) => [row, fold(row.textContent)]);
  const filter = () => {
    const words = fold(search.value).split(/\s+/);
    for (const [row, text] of rows) {
      const chosen = !verdict.value || row.dataset.verdict === verdict.value;
      row.hidden = !(chosen && words.every((word) => text.includes(word)));
    }
    panel.querySelector("output").value = `${rows.filter(([row]) => !row.hidden).length} of ${rows.length}`;
  };
  panel.addEventListener("input", filter);
  filter();
}
