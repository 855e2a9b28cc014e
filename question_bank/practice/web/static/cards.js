// Show only the summary cards that hold every word typed.

export function filterCards() {
  const filter = document.getElementById("filter");
  if (!filter) return;
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const cards = [...document.querySelectorAll(".card")];
    for (const card of cards) card.hidden = !words.every((word) => card.textContent.toLowerCase().includes(word));
    const found = cards.filter((card) => !card.hidden).length;
    document.getElementById("found").textContent = `${found} of ${cards.length}`;
  });
  document.getElementById("print").addEventListener("click", () => print());
}
