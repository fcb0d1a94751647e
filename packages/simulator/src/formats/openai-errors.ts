import type { ErrorKind } from '../reply.ts';
import type { SimulatedFormat } from './format.ts';

const ERRORS: Record<ErrorKind, [status: number, type: string, code: string | null, message: string]> = {
  auth_error: [401, 'invalid_request_error', 'invalid_api_key', 'Incorrect API key provided.'],
  billing_error: [429, 'billing_not_active', 'billing_not_active', 'This account is not active.'],
  quota_exceeded: [429, 'insufficient_quota', 'insufficient_quota', 'You exceeded your current quota.'],
  rate_limited: [429, 'requests', 'rate_limit_exceeded', 'Rate limit reached on requests per min (RPM).'],
  model_overloaded: [503, 'server_error', 'server_is_overloaded', 'The model is overloaded.'],
  provider_unavailable: [503, 'server_error', null, 'The service is unavailable.'],
  timeout: [504, 'timeout', null, 'The upstream request timed out.'],
  context_window_exceeded: [
    400,
    'invalid_request_error',
    'context_length_exceeded',
    'The input exceeds the context window of this model.',
  ],
  content_refused: [
    400,
    'invalid_request_error',
    'content_policy_violation',
    'The prompt was rejected by the content policy.',
  ],
  model_not_found: [404, 'invalid_request_error', 'model_not_found', 'This model does not exist.'],
  invalid_request: [400, 'invalid_request_error', 'invalid_value', 'A parameter is out of range.'],
};

export const openaiError: SimulatedFormat['error'] = (kind, detail) => {
  const [status, usualType, code, message] = ERRORS[kind];
  const type = detail.limited === 'tokens' ? 'tokens' : usualType;
  return { status, body: { error: { message: detail.message ?? message, type, param: null, code } } };
};
