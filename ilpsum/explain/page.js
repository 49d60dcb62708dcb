for (const article of document.querySelectorAll("article")) {
  const views = [...article.querySelectorAll(".view")];
  const slider = article.querySelector("input");
  slider?.addEventListener("input", () => {
    views.forEach((view, i) => { view.hidden = i !== slider.valueAsNumber; });
    const size = views[slider.valueAsNumber].dataset.size;
    article.querySelector("output").textContent = size;
    slider.setAttribute("aria-valuetext", size);
  });
  for (const view of views) {
    // The source is one tab stop, and the arrow keys move within it.
    const phrases = [...view.querySelectorAll(".source [data-piece]")];
    const entry = phrases.find((phrase) => phrase.classList.contains("kept")) ?? phrases[0];
    if (entry) entry.tabIndex = 0;
    phrases.forEach((phrase, i) => {
      phrase.addEventListener("click", () => phrase.focus());
      phrase.addEventListener("focus", () => {
        for (const other of phrases) {
          other.tabIndex = other === phrase ? 0 : -1;
          other.classList.toggle("selected", other.dataset.piece === phrase.dataset.piece);
        }
        for (const reasons of view.querySelector("aside").children) {
          reasons.hidden = reasons.dataset.piece !== phrase.dataset.piece;
        }
      });
      phrase.addEventListener("keydown", (event) => {
        const targets = { ArrowRight: i + 1, ArrowDown: i + 1, ArrowLeft: i - 1, ArrowUp: i - 1, Home: 0, End: phrases.length - 1 };
        const next = phrases[targets[event.key]];
        if (next) {
          event.preventDefault();
          next.focus();
        }
      });
    });
  }
}
