export const OVERRIDE_ACTIONS = ['avoid', 'pause'] as const;

/** An on-call engineer's order to running agents. It names what to keep away from, and never where to go. */
export interface OverrideOrder {
  action: (typeof OVERRIDE_ACTIONS)[number];
  provider: string;
  /** Null for all of the provider's models. */
  model: string | null;
}

/** As an agent is told of it. The time is relative, as the two clocks may differ. */
export interface PolledOverride extends OverrideOrder {
  id: string;
  remaining_ms: number;
}

export const MAX_OVERRIDE_MINUTES = 1440;

export function coversTarget(
  order: Omit<OverrideOrder, 'action'>,
  target: { provider: string; model: string },
): boolean {
  const isSame = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();
  return isSame(order.provider, target.provider) && isSame(order.model ?? target.model, target.model);
}
