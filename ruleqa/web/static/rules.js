// The rules, to browse, search and link to: #rules/R9 is rule 9, and #rules/B18 one of its rulings.

import { byId, make, onSubmit, reporting } from "./dom.js";
import { get } from "./server.js";

const TYPING_PAUSE_MS = 200;

const box = byId("search"), list = byId("passages");
let passages, shownFor, timer;

export function startRules() {
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(reporting(refresh), TYPING_PAUSE_MS);
  });
  onSubmit(byId("searching"), reporting(refresh));
}

export async function showRules(id) {
  if (id) box.value = "";
  await refresh();
  if (!id) return;
  const target = byId(`passage-${named(id)?.id}`);
  if (!target) throw new Error(`There is no rule or passage ${id.slice(0, 40)}.`);
  list.querySelector(".linked")?.classList.remove("linked");
  target.classList.add("linked");
  target.closest("details")?.setAttribute("open", "");
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function named(words) {
  const id = words.toLowerCase().replace(/^(?:rule|r)? ?(\d+)$/, "r$1");
  return passages.find((passage) => passage.id.toLowerCase() === id);
}

async function refresh() {
  passages ??= (await get("rules")).passages;
  const words = box.value.trim();
  if (words === shownFor) return;
  const one = named(words);
  const found = !words ? null : one ? [one] : (await get("rules", { q: words })).passages;
  if (words !== box.value.trim()) return;
  shownFor = words;
  byId("found").textContent = !found ? "" : found.length ? `${found.length} found.` : "Nothing has all of those words.";
  list.replaceChildren(...(found ? found.map(card) : sections()));
}

function sections() {
  const entries = passages.filter((passage) => passage.kind !== "ruling");
  return entries.flatMap((passage, at) =>
    passage.section === entries[at - 1]?.section ? [card(passage)] : [make("h2", passage.section), card(passage)],
  );
}

function card(passage) {
  const rulings = passages.filter((each) => each.kind === "ruling" && each.rule === passage.id);
  const count = `${rulings.length} ${rulings.length === 1 ? "ruling" : "rulings"}`;
  return make(
    "article.card.passage",
    anchor(passage),
    make("h3", link(passage, passage.label), passage.rule && ` ${passage.title}`),
    make("p", passage.text, notes(passage)),
    rulings.length > 0 && make("details", make("summary", count), make("ul", rulings.map(ruling))),
  );
}

const ruling = (passage) => make("li", anchor(passage), link(passage, passage.id), " ", passage.text, notes(passage));

const anchor = (passage) => ({ id: `passage-${passage.id}`, tabindex: -1 });

const link = (passage, text) => make("a", { href: `#rules/${passage.id}` }, text);

const notes = (passage) => passage.notes.length > 0 && make("span.soft.small", ` (${passage.notes.join(", ")})`);
