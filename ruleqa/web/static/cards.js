// Lays out rulings and settlements. It shows what the terminal shows, and decides nothing.

import { make } from "./dom.js";
import { sumTable, withChips } from "./gems.js";

const CHECKS = {
  verified: "Verified by the rules engine",
  corrected: "Corrected by the rules engine",
  unchecked: "Not checked by the rules engine",
};
const NO_RULING = { unsure: "Not sure", out_of_scope: "Out of scope" };
const TONES = { yes: "good", upheld: "good", no: "bad", rejected: "bad", impossible: "bad", answered: "plain" };
const SENTENCE = /(.*? (?:right|wrong)\. )/;
const OPENING = /^([^.(]{1,30})\.(?:\s+|$)/;

/** `reply` is called with the line that was tapped. */
export function rulingCard(ruling, reply) {
  const ruled = !(ruling.status in NO_RULING);
  const [verdict, rest] = verdictFirst(ruling);
  const heading = verdict && make(verdict.length > 3 ? "h2.verdict.long" : "h2.verdict", verdict);
  const quoted = { unsure: 2, out_of_scope: 0 }[ruling.status] ?? (ruling.answer === null ? 2 : 1);
  const citations = ruling.citations.slice(0, quoted);
  return make(
    `article.card.ruling.${TONES[ruling.answer] ?? TONES[ruling.status] ?? "open"}`,
    make("div.head", heading, ruled && check(ruling.check)),
    make(verdict ? "p.why" : "p.why.lead", rest),
    ruling.replies.length > 0 && replies(ruling, reply),
    facts("Understood", ruling.reading),
    facts("Assumed", ruling.assumed),
    sumTable(ruling.sums),
    !ruled && citations.length > 0 && make("h3.label", "The closest passages"),
    citations.map(quote),
    ruling.warnings.map(warning),
  );
}

export function settlementCards(settlement) {
  return [
    make(
      "article.card.ruling.plain",
      make("h2.outcome", settlement.ruling.split(SENTENCE).filter(Boolean).map((part) => make("span", part))),
      make("h3.label", "What to do now (advice, not a rule)"),
      make("p", settlement.advice),
      settlement.warnings.map(warning),
    ),
    ...settlement.claims.map((claim) =>
      make(
        `article.card.ruling.claim.${TONES[claim.verdict] ?? "open"}`,
        make("div.head", make("h3.verdict", claim.verdict), claim.verdict !== "unsure" && check(claim.check)),
        make("p.claimed", claim.claim),
        make("p.why", claim.ruling),
        sumTable(claim.sums),
        claim.citations.slice(0, 1).map(quote),
      ),
    ),
  ];
}

/** The opening words, to be set large, and the rest. An explanation or a double answer has no such opening. */
function verdictFirst({ status, answer, ruling }) {
  if (status in NO_RULING) return [NO_RULING[status], ruling];
  const opening = (answer !== null || status !== "answered") && ruling.match(OPENING);
  return opening ? [opening[1], ruling.slice(opening[0].length)] : [null, ruling];
}

function replies(ruling, reply) {
  const tap = (line) => {
    const button = make("button", { type: "button" }, line);
    button.addEventListener("click", () => reply(line));
    return button;
  };
  const name = `Tell me ${ruling.needs[0] ?? "more"}`;
  return make("div.taps.replies", { role: "group", "aria-label": name }, ruling.replies.map(tap));
}

function facts(heading, lines) {
  const fact = (line) => {
    const [, name, value] = line.match(/^(?:([^:]{1,40}): )?(.*)$/s);
    return make("li", name && make("span.soft", `${name} `), withChips(value));
  };
  return lines.length > 0 && [make("h3.label", heading), make("ul.facts", lines.map(fact))];
}

const check = (kind) => make(`p.check.${kind}`, CHECKS[kind]);

const warning = (text) => make("p.warning", `Warning: ${text}`);

const quote = (citation) =>
  make(
    "figure.quote",
    make("figcaption", make("a", { href: `#rules/${citation.id}` }, citation.label || citation.id)),
    make("blockquote", citation.quote),
  );
