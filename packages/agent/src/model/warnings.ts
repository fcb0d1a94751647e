/** The agent's only output in the app's log: each cause is said once. */
export interface Warnings {
  once(key: string, message: string): void;
  fault(where: string, error: unknown): void;
  /** Runs code whose failure, thrown or rejected, must not reach the app's call. */
  guard<T>(where: string, run: () => T): T | undefined;
}
