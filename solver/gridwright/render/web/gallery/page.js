// A card shows only the clues until its puzzle is solved in this browser.

function showProgress() {
  for (const card of document.querySelectorAll("[data-key]")) {
    const saved = stored(card.dataset.key);
    const [value, max] = [countFinished(saved?.lines, card.dataset.ends), Number(card.dataset.paths)];
    const picture = card.querySelector("img");
    card.dataset.preview ??= picture.getAttribute("src");
    card.classList.toggle("solved", Boolean(saved?.solved));
    picture.src = saved?.solved ? card.dataset.picture : card.dataset.preview;
    card.querySelector(".started")?.remove();
    if (saved?.solved || !saved?.lines?.length) continue;
    const started = make("small", Object.assign(make("progress"), { max, value }), `Started: ${value} of ${max} paths`);
    card.firstChild.append(Object.assign(started, { className: "started" }));
  }
}

addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
