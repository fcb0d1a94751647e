import { expect, it } from 'vitest';
import { classifyExceptionText } from './classify-exception-text.ts';

const classify = (type, message) => classifyExceptionText({ types: type ? [type] : [], message }, 0).failure;

it.each([
  // As Python's openai 2.29 prints it.
  [
    'openai.RateLimitError',
    "Error code: 429 - {'error': {'message': 'You exceeded your current quota.', 'type': 'insufficient_quota', 'param': None, 'code': 'insufficient_quota'}}",
    'quota_exceeded',
  ],
  [
    'RateLimitError',
    `Error code: 429 - {'error': {'message': "You're sending too fast, it's None of ours", 'ok': False}}`,
    'rate_limited',
  ],
  [
    'anthropic.APIStatusError',
    "{'type': 'error', 'error': {'type': 'overloaded_error', 'message': 'Busy'}}",
    'model_overloaded',
  ],
  [
    'google.genai.errors.ClientError',
    "429 RESOURCE_EXHAUSTED. {'error': {'code': 429, 'message': 'Over.', 'details': [{'violations': [{'quotaId': 'RequestsPerDay'}]}]}}",
    'quota_exceeded',
  ],
  [
    'botocore.exceptions.ClientError',
    'An error occurred (ThrottlingException) when calling the Converse operation: Slow.',
    'rate_limited',
  ],
  ['openai.APITimeoutError', 'Request timed out.', 'timeout'],
  ['openai.APIConnectionError', 'Connection error.', 'network_error'],
  ['httpx.RemoteProtocolError', 'peer closed connection', 'stream_interrupted'],
  ['AuthenticationError', '', 'auth_error'],
  ['', 'InternalServerError: Error code: 502', 'provider_unavailable'],
  ['AI_APICallError', 'Something odd', 'unknown'],
])('reads %s %s', (type, message, category) => {
  expect(classify(type, message).category).toBe(category);
});

it("neither reads nor keeps the text of the app's own exception", () => {
  expect(classify('pydantic.ValidationError', 'Bad value: HTTP 404, you exceeded your current quota')).toMatchObject({
    category: 'unknown',
    message: 'The client threw ValidationError',
  });
});
