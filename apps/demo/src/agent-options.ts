import type { RegisterOptions } from '@faultscope/agent';
import type { Providers } from './providers.ts';

export const FAKE_KEY = 'demo-key-not-real';

export function agentOptions(endpoint: string, { urls }: Providers): RegisterOptions {
  return {
    serviceName: 'support-app',
    environment: 'demo',
    endpoint,
    traceHttp: true,
    providers: {
      openai: { baseUrl: `${urls.openai}/v1`, apiKey: FAKE_KEY },
      anthropic: { baseUrl: urls.anthropic, apiKey: FAKE_KEY },
      gemini: { baseUrl: urls.gemini, apiKey: FAKE_KEY },
    },
    operations: {
      support_chat: { type: 'streaming_chat' },
      order_agent: { type: 'tool_calling_agent' },
      triage_ticket: { type: 'structured_output' },
    },
  };
}
