// Talking to the server. A failure is an Error whose message can be shown as it is.

export const get = (route, query = {}) => request(`${route}?${new URLSearchParams(query)}`);

export const post = (route, line) =>
  request(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(line) });

async function request(route, options) {
  let response, result;
  try {
    response = await fetch(`api/${route}`, options);
    result = await response.json();
  } catch {
    throw new Error("The referee is not answering. Is ruleqa serve still running, and are you on its Wi-Fi?");
  }
  if (!response.ok) throw new Error(result.error);
  return result;
}
