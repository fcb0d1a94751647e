import { randomBytes } from 'node:crypto';

const MARK = '_faultscope';

/** An id for a translated answer, which no provider has seen. */
export function mintId(prefix: string): string {
  return `${prefix}${MARK}${randomBytes(10).toString('hex')}`;
}

export function isMinted(id: string): boolean {
  return id.includes(MARK);
}
