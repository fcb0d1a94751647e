import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { LIMITS, RequestError } from './limits.ts';

const tooLarge = (when: string): RequestError =>
  new RequestError(413, `The body is larger than ${LIMITS.bodyBytes / 2 ** 20} MB${when}. Send smaller batches.`);

async function decompress(body: Buffer): Promise<Buffer> {
  try {
    return await promisify(gunzip)(body, { maxOutputLength: LIMITS.bodyBytes });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE'
      ? tooLarge(' after gzip')
      : new RequestError(400, `The body is not valid gzip: ${message}`);
  }
}

export async function readBody(request: IncomingMessage): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.trim().toLowerCase() || 'identity';
  if (encoding !== 'gzip' && encoding !== 'identity')
    throw new RequestError(415, 'Content-Encoding must be gzip or absent');
  if (Number(request.headers['content-length']) > LIMITS.bodyBytes) throw tooLarge('');
  const chunks: Buffer[] = [];
  let size = 0;
  // The request is kept on a refusal, so that the refusal can be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.bodyBytes) throw tooLarge('');
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  return encoding === 'gzip' ? decompress(body) : body;
}
