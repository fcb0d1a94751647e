function withOrigin(response: Response, source: Response): Response {
  return Object.defineProperties(response, {
    url: { value: source.url, configurable: true },
    redirected: { value: source.redirected, configurable: true },
    type: { value: source.type, configurable: true },
    status: { value: source.status, configurable: true },
    statusText: { value: source.statusText, configurable: true },
    clone: {
      value: () => withOrigin(Response.prototype.clone.call(response), source),
      configurable: true,
      writable: true,
    },
  });
}

/** The provider's response around a body that has passed through us. A null in `changes` removes that header. */
export function relayedResponse(
  source: Response,
  body: Uint8Array | ReadableStream | null,
  changes?: Record<string, string | null>,
): Response {
  // Fetch lets through statuses and reason phrases that the constructor refuses.
  const response = new Response(source.body && body, { status: Math.min(source.status, 599), headers: source.headers });
  for (const [name, value] of Object.entries(changes ?? {})) {
    if (value === null) response.headers.delete(name);
    else response.headers.set(name, value);
  }
  return withOrigin(response, source);
}
