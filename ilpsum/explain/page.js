"use strict";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const JUMPS = { n: 1, p: -1 };
const GAP = 12; // pixels between a phrase and whatever would cover it

/** One document. Its source is divided into stretches, and each names a card for every stop of the slider. */
class Explanation {
  static open = null; // the one whose panel was filled last

  constructor(article) {
    this.find = (selector) => article.querySelector(selector);
    this.views = [...article.querySelectorAll(".view")];
    this.cards = [...this.find("template").content.children];
    this.stretches = [...article.querySelectorAll("[data-cards]")];
    this.panel = this.find("aside");
    this.selected = null; // a stretch, so that it outlasts a move of the slider
    this.entry = null; // the source's one tab stop
    this.listen();
    this.show(Number(article.dataset.current));
  }

  listen() {
    const on = (selector, type, handle) => this.find(selector)?.addEventListener(type, handle);
    const stretchAt = (event) => event.target.closest("[data-cards]");
    on(".copy", "click", () => this.copy());
    on(".slider input", "input", (event) => this.show(event.target.valueAsNumber));
    on(".source", "click", (event) => getSelection().isCollapsed && this.go(stretchAt(event)));
    on(".source", "focusin", (event) => event.target.matches(":focus-visible") && this.go(stretchAt(event)));
    on(".source", "keydown", (event) => this.press(event));
    on("aside", "keydown", (event) => event.key === "Escape" && this.close());
    on(".close", "click", () => this.close());
    on(".back", "click", () => { this.select(null); this.find(".copy").focus(); });
    on("[data-step='1']", "click", () => this.go(this.nextKept(1)));
    on("[data-step='-1']", "click", () => this.go(this.nextKept(-1)));
    this.panel.addEventListener("toggle", () => this.uncover(), true);
    for (const view of this.views) {
      view.addEventListener("click", (event) => {
        const line = event.target.closest("[data-sentence]");
        if (line && (event.target.matches("button") || getSelection().isCollapsed)) {
          this.go(this.keptSentences.get(line.dataset.sentence));
        }
      });
    }
  }

  card(stretch) {
    return this.cards[stretch?.dataset.cards.split(" ")[this.current]];
  }

  /** Show the summary at one stop of the slider. */
  show(number) {
    this.current = number;
    this.views.forEach((view, i) => { view.hidden = i !== number; });
    const size = this.views[number].dataset.size;
    this.find(".size").textContent = size;
    this.find(".slider input")?.setAttribute("aria-valuetext", size);
    this.find("[role=status]").textContent = "";
    this.paint();
    this.listSections();
    this.enterAt(this.entry && this.card(this.entry) ? this.entry : this.keptSentences.values().next().value);
    this.select(this.selected);
  }

  /** Colour the source, and note where each phrase and each kept sentence begins. */
  paint() {
    this.stops = [];
    this.keptSentences = new Map();
    let hasStop = false;
    for (const stretch of this.stretches) {
      const card = this.card(stretch);
      const { state = "", sentence, new: replacement } = card?.dataset ?? {};
      stretch.className = state;
      if (replacement && !this.continues(stretch.nextSibling)) {
        stretch.dataset.new = replacement;
      } else {
        delete stretch.dataset.new;
      }
      hasStop &&= this.continues(stretch);
      if (card && !hasStop && /[\p{L}\p{N}]/u.test(stretch.textContent)) {
        hasStop = true;
        this.stops.push(stretch);
      }
      if (card && !["unchosen", "cut"].includes(state) && !this.keptSentences.has(sentence)) {
        this.keptSentences.set(sentence, stretch);
      }
    }
  }

  /** Whether a stretch is more of the phrase just before it. */
  continues(stretch) {
    const before = stretch?.previousSibling;
    return Boolean(stretch?.dataset?.cards && before?.dataset?.cards) && this.card(before) === this.card(stretch);
  }

  /** All the stretches of one phrase. A card without a sentence is shared, so only neighbours count there. */
  phrase(stretch) {
    const card = this.card(stretch);
    if (card.dataset.sentence) return this.stretches.filter((other) => this.card(other) === card);
    const run = [stretch];
    while (this.continues(run[0])) run.unshift(run[0].previousSibling);
    while (this.continues(run.at(-1).nextSibling)) run.push(run.at(-1).nextSibling);
    return run;
  }

  listSections() {
    const headings = [...this.find(".source").querySelectorAll("h3")];
    const lines = new Map();
    for (const stretch of this.keptSentences.values()) {
      const heading = headings.findLast((other) => precedes(other, stretch));
      lines.set(heading, (lines.get(heading) ?? 0) + 1);
    }
    const entries = headings.map((heading) => {
      const entry = linkTo(heading);
      const count = lines.get(heading);
      if (count) entry.append(" ", element("small", `${count} kept`));
      return entry;
    });
    this.find(".sections").hidden = headings.length < 2;
    this.find(".sections ol").replaceChildren(...entries);
  }

  enterAt(stretch) {
    const old = this.entry;
    this.entry = stretch ?? this.stops[0];
    this.entry?.setAttribute("tabindex", "0");
    this.entry?.setAttribute("role", "button");
    if (old && old !== this.entry) {
      old.removeAttribute("tabindex");
      old.removeAttribute("role");
    }
  }

  /** Put a stretch's reason in the panel, or with null empty the panel. */
  select(stretch) {
    const card = this.card(stretch);
    const wantsDetails = this.panel.querySelector("details")?.open;
    this.selected = card ? stretch : null;
    for (const other of this.find(".source").querySelectorAll(".selected")) other.classList.remove("selected");
    this.panel.classList.toggle("open", Boolean(card));
    this.find(".card").replaceChildren(...(card ? [card.cloneNode(true)] : []));
    if (!card) return;
    if (Explanation.open !== this) Explanation.open?.select(null); // on a phone, two panels would lie on each other
    Explanation.open = this;
    for (const part of this.phrase(stretch)) part.classList.add("selected");
    if (wantsDetails) this.panel.querySelector("details")?.setAttribute("open", "");
  }

  go(stretch) {
    if (!this.card(stretch)) return;
    this.enterAt(stretch);
    stretch.focus({ preventScroll: true });
    this.select(stretch);
    this.uncover();
  }

  /** Scroll until neither the buttons above nor, on a phone, the panel below hides the selected stretch. */
  uncover() {
    if (!this.selected || document.activeElement.matches(".slider input")) return;
    const isSheet = getComputedStyle(this.panel).position === "fixed";
    const top = this.find(".jumps").offsetHeight + GAP;
    const bottom = (isSheet ? this.panel.getBoundingClientRect().top : innerHeight) - GAP;
    const box = this.selected.getBoundingClientRect();
    if (box.top < top || box.bottom > bottom) {
      scrollBy(0, box.top - Math.max(top, (top + bottom - box.height) / 2));
    }
  }

  close() {
    this.entry?.focus({ preventScroll: true });
    this.select(null);
  }

  /** The kept sentence after or before the selected phrase, or else the top of the screen. It wraps around. */
  nextKept(step) {
    const starts = [...this.keptSentences.values()];
    const here = this.selected;
    const below = this.find(".jumps").getBoundingClientRect().bottom;
    const isAfter = (start) => (here ? precedes(here, start) : start.getBoundingClientRect().bottom >= below);
    if (step > 0) return starts.find(isAfter) ?? starts[0];
    return starts.findLast((start) => start !== here && !isAfter(start)) ?? starts.at(-1);
  }

  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { key } = event;
    const at = this.stops.findLastIndex((stop) => stop === this.entry || precedes(stop, this.entry));
    if (key in STEPS) this.go(this.stops[at + STEPS[key]]);
    else if (key in JUMPS) this.go(this.nextKept(JUMPS[key]));
    else if (key === "Home" || key === "End") this.go(this.stops.at(key === "Home" ? 0 : -1));
    else if (key === " " || key === "Enter") this.activate();
    else if (key === "Escape") this.close();
    else return;
    event.preventDefault();
  }

  /** Open the reason, or where it is open already, its details. */
  activate() {
    if (this.selected) this.panel.querySelector("details")?.toggleAttribute("open");
    else this.go(this.entry);
  }

  async copy() {
    const summary = this.views[this.current].querySelector(".summary");
    const text = [...summary.querySelectorAll("span")].map((line) => line.textContent).join("\n");
    const status = this.find("[role=status]");
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      getSelection().selectAllChildren(summary); // a browser keeps the clipboard from a page that it does not trust
      status.textContent = "The summary is selected: copy it with Ctrl+C or ⌘C.";
    }
  }
}

function precedes(first, second) {
  return Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function linkTo(heading) {
  const link = element("a", heading.textContent);
  link.href = `#${heading.id}`;
  return element("li", link);
}

document.querySelectorAll("h1, h3").forEach((heading, i) => { heading.id = `part-${i + 1}`; });
const titles = [...document.querySelectorAll("h1")];
document.querySelector(".documents").hidden = titles.length < 2;
for (const title of titles) document.querySelector(".documents ol").append(linkTo(title));
for (const article of document.querySelectorAll("article[data-current]")) new Explanation(article);
