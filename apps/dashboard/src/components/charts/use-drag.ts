'use client';

import { type DOMAttributes, type PointerEvent, useState } from 'react';

/** Less than this is a tap or a click. */
const MIN_DRAG_PX = 8;

/** The ends of a drag, the lower first, as shares of the width between the insets. */
export type Span = [number, number];

/** A sideways drag by mouse, pen or finger. The element needs `touch-action: pan-y`, or the browser takes the touch. */
export function useDrag(
  inset: { left: number; right: number },
  onEnd: (span: Span) => void,
): { span: Span | undefined; handlers: DOMAttributes<HTMLElement> } {
  const [drag, setDrag] = useState<{ startX: number; span?: Span }>();
  const spanTo = ({ clientX, currentTarget }: PointerEvent<HTMLElement>): Span | undefined => {
    if (!drag || Math.abs(clientX - drag.startX) < MIN_DRAG_PX) return undefined;
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (x: number): number =>
      Math.min(1, Math.max(0, (x - left - inset.left) / (width - inset.left - inset.right)));
    return [share(Math.min(drag.startX, clientX)), share(Math.max(drag.startX, clientX))];
  };
  const end = (event: PointerEvent<HTMLElement>): void => {
    const span = spanTo(event);
    setDrag(undefined);
    if (span) onEnd(span);
  };
  return {
    span: drag?.span,
    handlers: {
      onPointerDown: ({ isPrimary, button, clientX }) =>
        setDrag(isPrimary && button === 0 ? { startX: clientX } : undefined),
      onPointerMove: (event) => drag && setDrag({ ...drag, span: spanTo(event) }),
      onPointerUp: end,
      onPointerLeave: (event) => event.pointerType === 'mouse' && end(event),
      // The browser has taken the touch to scroll the page.
      onPointerCancel: () => setDrag(undefined),
    },
  };
}
