// Building the page. Strings only ever become text nodes, so nobody's words are read as markup.

export const byId = (id) => document.getElementById(id);

/** An element such as make("p.soft", {title: "…"}, "words"). Children that are false or null are left out. */
export function make(name, ...content) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (content[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(content.shift())) element.setAttribute(key, value);
  }
  element.append(...content.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

/** Wraps an action so that its failure is shown, until the next action. */
export function reporting(action) {
  return async (...given) => {
    byId("problem").textContent = "";
    try {
      await action(...given);
    } catch (error) {
      byId("problem").textContent = error.message;
    }
  };
}

/** Runs a form's request, ignoring a second tap while the first is on its way. */
export async function whileBusy(form, action) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  try {
    await reporting(action)();
  } finally {
    form.removeAttribute("aria-busy");
  }
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
