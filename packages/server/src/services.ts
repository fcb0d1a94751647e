import type { Store } from '@faultscope/store/open';
import type { Logger } from 'pino';

/** What every route can use. */
export interface Services {
  store: Store;
  log: Logger;
}
