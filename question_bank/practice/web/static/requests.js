// Requests go out one after another, so that an old draft never overtakes a newer answer.

let line = Promise.resolve();

/** Resolves to the response and its text, or to null if the server does not answer. */
export function post(url, body) {
  line = line.then(async () => {
    const reply = await fetch(url, { method: "POST", body })
      .then(async (response) => ({ response, text: await response.text() }))
      .catch(() => null);
    document.getElementById("offline").hidden = reply !== null;
    return reply;
  });
  return line;
}
