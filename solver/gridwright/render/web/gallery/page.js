// A card shows only the clues until its puzzle is solved in this browser.

addEventListener("pageshow", () => {
  for (const card of document.querySelectorAll("[data-key]")) {
    if (!stored(card.dataset.key)?.solved) continue;
    card.classList.add("solved");
    card.querySelector("img").src = card.dataset.picture;
  }
});
