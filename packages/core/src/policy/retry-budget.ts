const WINDOW_SECONDS = 10;
const FLOOR = 10;
const SHARE_OF_CALLS = 0.2;

interface Second {
  at: number;
  calls: number;
  retries: number;
}

/** Keeps an outage from multiplying the load on one target and credential. */
export class RetryBudget {
  #seconds: Second[] = [];

  countCall(now: number): void {
    this.#second(now).calls++;
  }

  countRetry(now: number): void {
    this.#second(now).retries++;
  }

  hasRoom(now: number): boolean {
    this.#second(now);
    const total = (field: 'calls' | 'retries'): number => this.#seconds.reduce((sum, second) => sum + second[field], 0);
    return total('retries') < Math.max(FLOOR, total('calls') * SHARE_OF_CALLS);
  }

  #second(now: number): Second {
    const at = Math.floor(now / 1000);
    const latest = this.#seconds.at(-1);
    if (latest?.at === at) return latest;
    const second = { at, calls: 0, retries: 0 };
    this.#seconds = [...this.#seconds.filter((earlier) => earlier.at > at - WINDOW_SECONDS), second];
    return second;
  }
}
