// Talks to the server's private routes.

export async function ask(route, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const request = body ? { method: "POST", body: sent, signal } : {};
  const response = await fetch(`explorer/${route}`, request).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Check that antecede serve is still running.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
