import { asObject } from '@faultscope/core';
import type { Warnings } from '../model/warnings.ts';

const MAX_DISTINCT = 200;

export class ConsoleWarnings implements Warnings {
  readonly #said = new Set<string>();

  once(key: string, message: string): void {
    if (this.#said.has(key) || this.#said.size >= MAX_DISTINCT) return;
    this.#said.add(key);
    console.warn(`[faultscope] ${message}`);
  }

  fault(where: string, error: unknown): void {
    // Only the name and the place: the message could quote a prompt.
    const { name = 'Error', stack } = asObject(error);
    const place = /^\s+(at .*)/m.exec(String(stack))?.[1] ?? '';
    this.once(`fault:${where}`, `${where} failed; the app's call is not affected (${name} ${place})`);
  }

  guard<T>(where: string, run: () => T): T | undefined {
    try {
      const result = run();
      if (result instanceof Promise) result.catch((error: unknown) => this.fault(where, error));
      return result;
    } catch (error) {
      this.fault(where, error);
      return undefined;
    }
  }
}
