/** The share of throttles that plain retries absorb, and so by how much the share may exceed its usual level. */
const MARGIN = 0.25;
const MAX_TOLERATED = 0.8;
const MAX_NOISE = 0.6;
const USELESS_CUTS = 4;
const LONG_RUN = 12;
const SAMPLES = 24;
const CALM_MS = 10_000;

/**
 * Some providers throttle a share of requests at any rate, when they are short of capacity. Slowing down for those
 * would cost time and save nothing. This tells them from the throttles of a limit, whose share grows with the rate.
 */
export class ThrottleNoise {
  /** Of the latest requests. */
  #share = 0;
  #samples = 0;
  #tolerated = MARGIN;
  #uselessCuts = 0;
  #lastAt = Number.NEGATIVE_INFINITY;

  sent(): void {
    this.#samples = Math.min(SAMPLES, this.#samples + 1);
    this.#share *= 1 - 1 / this.#samples;
  }

  /** Counts a throttle, and says whether it is noise. The first after a calm is heeded if it names a wait. */
  throttled(namesWait: boolean, now: number): boolean {
    const followsCalm = now - this.#lastAt > CALM_MS;
    this.#lastAt = now;
    this.#share = Math.min(1, this.#share + 1 / Math.max(1, this.#samples));
    // A share of few requests is rough, so it is given room for chance.
    if (this.#share > Math.min(MAX_TOLERATED, this.#tolerated + 0.6 / Math.sqrt(this.#samples))) this.#tolerated = 0;
    return this.#tolerated > 0 && !(namesWait && followsCalm);
  }

  /** Notes a cut of the rate after `admitted` requests, and says whether the throttles are noise after all. */
  cutMade(admitted: number): boolean {
    // Under a real limit, a cut is followed by a long run of requests that get through.
    this.#uselessCuts = admitted < LONG_RUN ? this.#uselessCuts + 1 : 0;
    if (this.#uselessCuts < USELESS_CUTS || this.#share > MAX_NOISE) return false;
    this.#uselessCuts = 0;
    this.#tolerated = this.#share + MARGIN;
    return true;
  }
}
