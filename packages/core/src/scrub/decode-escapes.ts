const UNREADABLE = '\ufffd';
const NAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', n: '\n', r: '\n', t: ' ' }),
);

// Each form allows for having been escaped more than once.
const BYTE_PREFIX = /\\{1,4}x|%(?:25){0,2}(?=[\da-fA-F]{2})/g;
const BYTES = new RegExp(String.raw`(?:(?:${BYTE_PREFIX.source})[\da-fA-F]{2}){1,1200}`, 'g');
const BACKSLASHED = /\\{1,4}(?:u([\da-fA-F]{4})|([nrt"'/]))/g;
const ENTITY = /&(?:amp;){0,2}(?:#(x[\da-f]{1,6}|\d{1,7})|([a-z]{2,8}));/gi;

const character = (code: number): string => (code <= 0x10ffff ? String.fromCodePoint(code) : UNREADABLE);

function decodeBytes(escapes: string): string {
  return Buffer.from(escapes.replace(BYTE_PREFIX, ''), 'hex').toString();
}

/** Undoes JSON, Python, URL and HTML escapes, so that an escaped echo has the same words as the prompt. */
export function decodeEscapes(text: string): string {
  return text
    .replace(BYTES, decodeBytes)
    .replace(BACKSLASHED, (_, hex: string | undefined, char: string) =>
      hex ? character(Number.parseInt(hex, 16)) : (NAMED.get(char) ?? char),
    )
    .replace(ENTITY, (_, code: string | undefined, name: string) =>
      code ? character(Number(`0${code}`)) : (NAMED.get(name) ?? UNREADABLE),
    );
}
