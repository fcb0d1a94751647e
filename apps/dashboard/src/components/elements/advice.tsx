import type { ReactNode } from 'react';
import type { Advice } from '../../lib/advice.ts';
import { Card } from './panels.tsx';

/** Our own sentences, with the parts between backticks as code. */
export function WithCode({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+/g)].map((part) =>
    part[1] ? <code key={part.index}>{part[1]}</code> : part[0],
  );
}

export function WhatToDo({ advice }: { advice: Advice }): ReactNode {
  return (
    <Card title="What to do" note={advice.meaning}>
      <div className="prose">
        <ol>
          {advice.steps.map((step) => (
            <li key={step}>
              <WithCode text={step} />
            </li>
          ))}
        </ol>
      </div>
    </Card>
  );
}
