// Servers and gateways whose status says the opposite of what happened.
import { anyOf, type Rule, rule } from './rule.ts';

/** llama.cpp, Ollama and vLLM turn any exception into a 500, also one that says what is wrong with the request. */
const LASTING_REFUSAL = anyOf(
  /(requires?|start it with|enable it with) .{0,30}--[a-z]|provide the mmproj|missing data required for/,
  /(is|are) not (supported|allowed|implemented)|does not support|role not supported|is incompatible with/,
  /unsupported (param|content|role|image|media|message|type)|image: unknown format|failed to (load|decode) image/,
  /cannot (use|have|specify) |only one .{0,30}allowed|roles must alternate|must be at the beginning|no user query/,
  /jinja|chat.template|template.?error|^template: |at row \d+, column \d+|unexpected (message )?role/,
  /failed to parse (messages|tools|grammar)|json schema conversion|invalid (json schema|tool_choice|format:)/,
  /["'`]\w+["'`] (must be|is required)|expected ["'`]\w+["'`] to be|missing ["'`]\w+["'`]|json\.exception\.type_error/,
);

const CANNOT_LOAD =
  /requires more (system |gpu )?memory|(unable to|failed to) load model|error loading model|unknown model architecture/;

/** The server's own parser choked on what the model wrote, so the same request may well succeed. */
export const BAD_MODEL_OUTPUT: RegExp = anyOf(
  /(error|failed) (parsing|to parse) (the )?((tool|function)[ _]?call|fc related|input at pos|model output)/,
  /(tool|function)[ _]call validation failed|failed to call a function|validation errors? for list\[function/,
  /model (produced|generated) (an )?(invalid|malformed).{0,30}(tool|function)|xml syntax error on line/,
  /output that does not match the expected|harmonyerror|while expecting start token/,
  /tokens remaining in message header|channel marker present|unknown (channel|recipient):|unknown role: (<|assistant|final)/,
);

const OUTAGE = anyOf(
  /\bdegraded\b|\bunhealthy\b|bad gateway|internal (server |service )?error|(temporary|transient) (error|failure|issue)/,
  /(service|server|provider|backend|upstream|temporarily|currently) (is )?(unavailable|unreachable|down)\b/,
  /(failed|unable) to (get (a )?response from|reach|connect to) (the )?(provider|upstream|backend|model)/,
  /no (healthy|available|live) (upstream|deployment|backend|instance|replica|worker|provider|channel)|无可用渠道/,
  /all (providers|upstreams|backends) (have )?failed|upstream (connect|request failed|server error)/,
  /connection (error|refused|reset|closed)|(try again|retry) later|稍后[再重]试/,
  /(model|endpoint|deployment|engine|worker) (has |was |is )?(crashed|(un|re)loaded|not ready|(start|scal|warm)ing|initiali)/,
);

/** Tried after every other wording, as a cause that the message names is better evidence. */
export const MISSTATED_RULES: readonly Rule[] = [
  rule('invalid_request', 'refused_by_server', { status: [500, 501], message: LASTING_REFUSAL }),
  rule('provider_unavailable', 'model_cannot_load', { status: [500], message: CANNOT_LOAD }, false),
  rule('timeout', 'provider_timeout', {
    status: [400, 422, 424],
    message:
      /\b(request|upstream|provider|gateway|inference|model) (has )?(timed out|time-?out\b(?! (must|is|should)))/,
  }),
  rule('provider_unavailable', 'server_error', { status: [400, 422, 424], message: OUTAGE }),
  rule('provider_unavailable', 'server_error', {
    status: [400, 422, 424],
    code: /^(50[023]|(internal)?servererror|internal(error|serverexception)?|(service|provider)?unavailable.*)$/,
    // Some servers put this type on everything.
    detail: ({ text }) => !LASTING_REFUSAL.test(text) && !/invalid|must|missing|required/.test(text),
  }),
];
