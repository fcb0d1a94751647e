// Nearly every event of a stream adds a word and nothing else. Matching those is several times cheaper than parsing them.

import { asString, parseJson } from '@faultscope/core';

/** V8 copies a match this short. A longer one would keep its whole chunk in memory, so that is decoded anew. */
const SHORT_TEXT = String.raw`[^"\\]{1,12}`;
const ANY_TEXT = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const LONGEST_EVENT = 2048;

/** Reads the text of events that have exactly the shape of `pattern`, in which TEXT stands for the JSON string. */
export function plainTextReader(pattern: RegExp): (data: string) => string | undefined {
  const shape = new RegExp(`^${pattern.source.replace('TEXT', `(?:"(${SHORT_TEXT})"|(${ANY_TEXT}))`)}$`);
  return (data) => {
    const match = data.length <= LONGEST_EVENT ? shape.exec(data) : null;
    return match ? (match[1] ?? asString(parseJson(match[2] ?? ''))) : undefined;
  };
}
