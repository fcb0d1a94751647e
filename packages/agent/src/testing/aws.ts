// The real AWS SDK against a simulator, on fake keys.
import { createHash, createHmac } from 'node:crypto';
import { createRequire } from 'node:module';
import { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { instrumentAws } from '../hosts/aws/instrument-aws.ts';

const requireFromSdk = createRequire(createRequire(import.meta.url).resolve('@aws-sdk/client-bedrock-runtime'));
export const { FetchHttpHandler } = requireFromSdk('@smithy/fetch-http-handler');
export const { NodeHttpHandler } = requireFromSdk('@smithy/node-http-handler');

export const APP_KEYS = { accessKeyId: 'AKIDAPP', secretAccessKey: 'secret-of-the-app' };

export const withBearer = (token) => ({ token: { token }, authSchemePreference: ['httpBearerAuth'] });

export function plainBedrock(sim, options) {
  // A simulator that was never started is reached only through fetch.
  const requestHandler = sim.url.includes('.localhost') ? new FetchHttpHandler() : undefined;
  const credentials = { ...APP_KEYS };
  return new BedrockRuntimeClient({ endpoint: sim.url, region: 'us-east-1', credentials, requestHandler, ...options });
}

export const bedrock = (sim, options) => instrumentAws(plainBedrock(sim, options));

/** Converse's whole answer. A stream's events are put together into the same shape. */
export async function converse(client, input, stream, options) {
  if (!stream) return client.send(new ConverseCommand(input), options);
  const blocks = [];
  const answer = {};
  for await (const event of (await client.send(new ConverseStreamCommand(input), options)).stream) {
    Object.assign(answer, event.messageStop, event.metadata);
    const { contentBlockIndex: index, start, delta } = event.contentBlockStart ?? event.contentBlockDelta ?? {};
    if (start) blocks[index] = { ...start, text: '' };
    if (!delta) continue;
    const block = blocks[index] ?? { text: '' };
    block.text += delta.text ?? delta.toolUse?.input ?? delta.reasoningContent.text ?? '';
    block.signature ??= delta.reasoningContent?.signature;
    blocks[index] = block;
  }
  const content = blocks.map(({ toolUse, text, signature }) => {
    if (toolUse) return { toolUse: { ...toolUse, input: JSON.parse(text || '{}') } };
    return signature ? { reasoningContent: { reasoningText: { text, signature } } } : { text };
  });
  return { ...answer, output: { message: { role: 'assistant', content } } };
}

export const textOf = ({ output }) => output.message.content.map((block) => block.text ?? '').join('');

/** Recomputes a recorded request's SigV4 signature. Gives `key id/region/service` if it is right, and else 'invalid'. */
export function verifySignature({ url, headers, body }, secret) {
  const [, keyId, scope, names, signature] = /Credential=(\w+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(
    headers.authorization,
  );
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
  const path = url.split('/').map(encodeURIComponent).join('/');
  const signed = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const canonical = ['POST', path, '', signed.join(''), names, sha256(JSON.stringify(body))].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n');
  const expected = hmac(scope.split('/').reduce(hmac, `AWS4${secret}`), toSign).toString('hex');
  return expected === signature ? [keyId, ...scope.split('/').slice(1, 3)].join('/') : 'invalid';
}
