/** Resolves with what went wrong, or with nothing. */
export async function callApi(method: 'POST' | 'DELETE', path: string, body?: object): Promise<string> {
  const response = await fetch(`/api/v1/${path}`, { method, body: body && JSON.stringify(body) }).catch(
    () => undefined,
  );
  if (!response) return 'Not done: the server is unreachable.';
  if (response.ok) return '';
  const { error = `the server answered ${response.status}` } = (await response.json().catch(() => ({}))) as {
    error?: string;
  };
  return `Not done: ${error}.`;
}
