const PATIENCE = 20000; // a phone that loses its signal may never be told

/** The server said no, and asking again will not help. Any other error is worth a retry. */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export async function request(url, body, method = body ? "POST" : "GET") {
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] };
  const isUpload = body instanceof FormData;
  if (body && !isUpload) headers["Content-Type"] = "application/json";
  const signal = AbortSignal.timeout(isUpload ? 15 * PATIENCE : PATIENCE);
  const response = await fetch(url, { method, headers, signal, body: isUpload ? body : JSON.stringify(body) });
  if (response.status === 413) throw new Refusal(await response.json().then(({ error }) => error, () => ({ message: response.statusText })));
  if (response.status >= 500 || response.status === 401) throw new Error(response.statusText);
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}
