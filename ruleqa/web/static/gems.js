// Gems, each with a shape and a name of its own, so that colour is never the only sign.

import { make } from "./dom.js";

const SHAPES = {
  white: "M6.5 4h11L22 10 12 21.5 2 10z",
  blue: "M12 2c4 5 7.5 8.5 7.5 12.5a7.5 7.5 0 0 1-15 0C4.5 10.5 8 7 12 2z",
  green: "M8.5 2h7L19 5.5v13L15.5 22h-7L5 18.5v-13z",
  red: "M12 2.5 22.5 20.5h-21z",
  black: "M3.5 3.5h17v17h-17z",
  gold: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19zm0 4.5a5 5 0 1 1 0 10 5 5 0 0 1 0-10v0z",
};
const COLOURS = Object.keys(SHAPES);
const AMOUNT = new RegExp(`(\\d+ (?:${COLOURS.join("|")})\\b)`);
const SVG = "http://www.w3.org/2000/svg";

function gem(colour) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("gem", colour);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", SHAPES[colour]);
  return svg;
}

/** The text, with each amount such as "3 red" as a chip. */
export function withChips(text) {
  return text.split(AMOUNT).map((part, at, parts) => {
    if (at % 2) return make("span.chip", gem(part.split(" ")[1]), part);
    const joinsChips = at > 0 && at < parts.length - 1 && /^(,| and) $/.test(part);
    return joinsChips ? " " : part;
  });
}

/** The working: a row for each line, and a column for each colour that appears. */
export function sumTable(sums) {
  const colours = COLOURS.filter((colour) => sums.some((line) => line.gems[colour]));
  if (!colours.length) return null;
  const heading = (colour) => make("th", { scope: "col" }, gem(colour), make("span", colour));
  const cell = (count) => make(count ? "td" : "td.zero", String(count ?? 0));
  const row = (line) => make("tr", make("th", { scope: "row" }, line.label), colours.map((c) => cell(line.gems[c])));
  return make(
    "table.sum",
    make("caption.unseen", "The sum, colour by colour"),
    make("thead", make("tr", make("td"), colours.map(heading))),
    make("tbody", sums.map(row)),
  );
}
