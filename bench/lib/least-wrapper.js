// The least that anything below an SDK must do to judge an answer: parse the request and the answer, and pass the bytes on.
// It applies no policy and makes no span, so what it costs is a floor for the agent.

function parsingEvents(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = '';
  return new ReadableStream({
    async pull(controller) {
      const { value } = await reader.read();
      if (!value) return controller.close();
      const frames = (rest + decoder.decode(value, { stream: true })).split('\n\n');
      rest = frames.pop();
      for (const frame of frames) if (frame !== 'data: [DONE]') JSON.parse(frame.slice('data: '.length));
      controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

export const leastWrapper = (fetch) => async (url, init) => {
  const { stream } = JSON.parse(init.body);
  const response = await fetch(url, init);
  if (stream) return new Response(parsingEvents(response.body), response);
  const text = await response.text();
  JSON.parse(text);
  return new Response(text, response);
};
