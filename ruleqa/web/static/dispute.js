// The dispute form.

import { settlementCards } from "./cards.js";
import { byId, make, onSubmit, whileBusy } from "./dom.js";
import { post } from "./server.js";
import { settings, tableEvents } from "./table.js";

const EXAMPLES = [["Omar", "Gold doesn't count."], ["Lucy", "You must return one."]];

const form = byId("disputing"), claims = byId("claims"), result = byId("settlement");

export function startDispute() {
  EXAMPLES.forEach(() => addClaim());
  byId("add-claim").addEventListener("click", () => addClaim().querySelector("input").focus());
  onSubmit(form, () => whileBusy(form, settle));
  tableEvents.addEventListener("change", () => result.replaceChildren());
}

function addClaim() {
  const number = claims.children.length + 1;
  const [name, says] = EXAMPLES[number - 1] ?? ["", ""];
  return claims.appendChild(
    make(
      "fieldset.side",
      make("legend.unseen", `Claim ${number}`),
      make("label.field", "Who", make("input", { placeholder: name, autocomplete: "off" })),
      make("label.field", "Says", make("textarea", { placeholder: says, rows: 2 })),
    ),
  );
}

async function settle() {
  const said = [...claims.children]
    .map((side) => [...side.elements].map((field) => field.value.trim()))
    .filter(([, says]) => says)
    .map(([name, says]) => (name ? `${name}: ${says}` : says));
  result.replaceChildren();
  const settlement = await post("dispute", { ...settings(), situation: byId("situation").value, claims: said });
  result.replaceChildren(...settlementCards(settlement));
  result.focus({ preventScroll: true });
  result.scrollIntoView();
}
