import { z } from 'zod';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  object: 'settings, each as "name: value"',
  record: 'settings, each as "name: value"',
  array: 'a list',
};

/** Says what is wrong with a setting and what is allowed. It never quotes the value, which could be a secret. */
export function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return `unknown setting; the settings here are ${issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape).join(', ') : 'in the manual'}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'invalid_type': {
      const expected = TYPES[issue.expected] ?? issue.expected;
      return issue.input === undefined || issue.input === null
        ? `is missing; give it ${expected}`
        : `must be ${expected}`;
    }
    case 'too_small':
      if (issue.origin === 'string') return 'must not be empty';
      return issue.inclusive ? `must be ${issue.minimum} or more` : `must be more than ${issue.minimum}`;
    case 'too_big':
      return `must be ${issue.maximum} or less`;
    default:
      return undefined;
  }
}
