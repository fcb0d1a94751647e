/** Resolves true at `time` (a `performance.now()`), never before it, or false once the function given to `onInterrupt` is called. */
export function sleepUntil(time: number, onInterrupt: (interrupt: () => void) => void): Promise<boolean> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    const check = (): void => {
      const left = time - performance.now();
      if (left > 0) timer = setTimeout(check, Math.ceil(left));
      else resolve(true);
    };
    onInterrupt(() => {
      clearTimeout(timer);
      resolve(false);
    });
    check();
  });
}
