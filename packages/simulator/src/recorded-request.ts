import type { IncomingHttpHeaders } from 'node:http';
import type { SimulatedFormat } from './formats/format.ts';
import type { Json } from './json.ts';

export interface RecordedRequest {
  api: SimulatedFormat['api'];
  url: string;
  headers: IncomingHttpHeaders;
  body: Json;
  model: string;
  streaming: boolean;
  /** Epoch milliseconds. */
  at: number;
  /** Set when it broke one of the provider's rules, and was refused whatever the script. */
  refusal?: string;
  /** Set when it was over a limit, and got a 429 whatever the script. */
  throttled?: boolean;
  /** Still being answered. */
  open: boolean;
}
