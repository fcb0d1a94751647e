// What an agent sends late in its loop: 12 tools, and 40 calls of them with their results. About 100 KB.

const tools = Array.from({ length: 12 }, (_, index) => ({
  type: 'function',
  function: {
    name: `search_${index}`,
    description: 'Finds the orders of a customer, newest first. '.repeat(4),
    parameters: {
      type: 'object',
      properties: { query: { type: 'string' }, limit: { type: 'integer' }, status: { enum: ['open', 'sent'] } },
      required: ['query'],
    },
  },
}));

const result = JSON.stringify(
  Array.from({ length: 20 }, (_, id) => ({
    id,
    status: 'sent',
    note: 'It left the warehouse today, and is due on Monday.',
  })),
);

function aStep(index) {
  const [id, name] = [`call_${index}`, `search_${index % tools.length}`];
  const call = { id, type: 'function', function: { name, arguments: '{"query":"late orders","limit":20}' } };
  return [
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: id, content: result },
  ];
}

export const TOOL_LOOP = {
  tools,
  messages: [
    { role: 'system', content: 'You answer questions about orders. '.repeat(200) },
    { role: 'user', content: 'My order has not arrived.' },
    ...Array.from({ length: 40 }, (_, index) => aStep(index)).flat(),
  ],
};
