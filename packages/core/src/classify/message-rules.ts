import { BAD_MODEL_OUTPUT } from './misstated-rules.ts';
import { anyOf, type Rule, rule } from './rule.ts';

// These go on to name the app's own fields or a third party's error, and those can be any word at all.
const BAD_FIELD = anyOf(
  /invalid (json )?schema|invalid json payload|extra inputs are not permitted/,
  /(unknown|unrecognized|unsupported|missing required) (request )?(parameter|argument|field)/,
  /\bparameter \S+ is (not|no longer) supported|(error|timeout) while downloading/,
  /invalid (value|type) for (?!.?model)|(cannot|unable to|failed to) (fetch|download) (the )?(content|image|file|url)/,
);

export const SHORT_WINDOW: RegExp = anyOf(
  /(per|\/)[ _-]?(min(ute)?|sec(ond)?)(\b|_)|\b([io]?tpm|rpm|rps|qps)\b/,
  /\b(per|every|each) (\d{1,2} ?(s|secs?|seconds)|(1 )?(minute|second))\b/,
);

const PASSING_FAULT =
  /temporarily (unavailable|disabled|down)|\bmaintenance\b|(service|system|backend) (failed|(is )?(down|unavailable))/;

const REFUSED = anyOf(
  /content[ _]?(management |filtering |moderation )?(policy|filter)/,
  /(violat\w+|against) (of )?(our |the )?(\w+ )?(usage|safety|acceptable use) (polic|guideline)/,
  /(flagged|rejected|blocked).{0,50}(moderation|safety|guardrail|high risk|cybersecurity risk)|requires moderation/,
  /(inappropriate|unsafe|sensitive|prohibited|nsfw) content|content exists risk|considered high risk|敏感|不安全/,
);

// An output cap that is out of range is a wrong parameter, however short the prompt is.
const OUTPUT_CAP_OUT_OF_RANGE = anyOf(
  /max[_ ]?(new_|completion_|output_?)?tokens['"`]? (must be|should be|is too large: \d+\. this model supports|is out of)/,
  /range of max_tokens|maximum (allowed )?(number of )?output tokens/,
);

const TOO_LONG = anyOf(
  /(maximum|max|available|model'?s?) (context|prompt|input|sequence|model) (length|size|window)/,
  /context[ _-]?(length|size|window|limit).{0,30}(exceed|too |overflow|reached)|exceed.{0,50}context[ _-]?(length|size|window|limit)/,
  /\b(prompt|input|messages?|conversation|context)\b.{0,40}(?<!(took|takes?|taking|waited) )too (long|large)/,
  /(greater|longer|larger) than the (\S+ )?context|context.{0,10}overflow|exceeds? (the )?(model'?s token limit|max message tokens)/,
  /\b(input|prompt) (tokens?|length)\b.{0,50}exceed|exceeded model token limit|token count.{0,30}exceeds/,
  /reduce the length of the (messages|prompt|input)|range of input length|too many (input|prompt) tokens|too many tokens: (size|total)/,
  /tokens \+ .?max_new_tokens.? must be|input.{0,20}must have less than \d+ tokens|max \d+ tokens per request|too large for model/,
  /上下文.{0,10}(超|过长)|(输入|prompt).{0,10}(超长|过长)/,
);

const NO_CREDIT = anyOf(
  /(insufficient|not enough|no|out of|run out of|requires more|depleted.{0,30}) (account |remaining |available |prepaid )?(balance|credits?|funds)/,
  /(balance|credits?|funds) (is |are |has been |have been )?(too low|insufficient|not enough|exhausted|depleted|used up|required)/,
  /credit limit|(have|used) (any|all available) credits|positive balance|exceeded your.{0,20} credits/,
  /top up (your (account|balance|wallet)|to continue)/,
  /余额不足|额度不足|额度已用尽|请充值/,
);

const LONG_WINDOW = anyOf(
  /(per|\/|a|each)[ _-]?(hour|week|month)\b|\b(hourly|weekly|monthly)\b|\b(hour|week|month) allocated/,
  /\b(per|every) \d+ ?(hours|days)\b/,
  /usage (limits?|cap)|billing cycle|使用上限|限额/,
);

const NO_BILLING = anyOf(
  /(account|organization|project|workspace|subscription|team)\b.{0,50}\b(not active|inactive|disabled|deactivated|suspended|terminated|banned|expired)/,
  /billing (to be|must be|is not|not) (enabled|active)|enable billing|billing.{0,30}(disabled|delinquent|closed)/,
);

const OVERLOADED = anyOf(
  /overload|(at|over|out of|no|insufficient) capacity|capacity (exceeded|exhausted|constraints?|limit)/,
  /high (demand|traffic|load)|heavy load|(server|service|system|model|engine) (is )?(too |currently )?busy/,
  /(model is (currently |still )?loading|loading model)|queue is full|负载|繁忙|访问量过大/,
);

const BAD_KEY = anyOf(
  /(invalid|incorrect|missing|wrong|expired|no) (x-)?(api[ _-]?key|credentials?|(access |bearer |auth )token|subscription key|auth credentials)/,
  /(api[ _-]?key|security token|access token).{0,50}(not valid|invalid|expired|revoked|leaked|not found|missing)/,
  /authentication (fail|error|required)|令牌.{0,6}(无效|过期)|无效的令牌/,
);

const NO_SUCH_MODEL = anyOf(
  /\bmodels?\b[^\n]{0,90}?(not found|not exist|doesn't exist|is not deployed)/,
  /(unknown|invalid|unsupported|no such|not a valid) model\b(?! (param|input|output|response|architecture))|model (identifier|id|name) is invalid/,
  /no models? (is |are )?loaded|\bmodel \S+ is not supported by any|on-demand throughput (isn.t|is not) supported/,
  /no endpoints found for|function \S+ not found for account|模型不存在/,
);

const NOT_PERMITTED = anyOf(
  /permission.{0,60}denied|(not|isn't) authori[sz]ed to|(does not|doesn't|do not) have (the )?permission/,
  /insufficient (\w+ )?(permissions?|scopes?)|missing scopes?/,
);

const WRONG_ADDRESS = anyOf(
  /(invalid|unknown|unknown request|check the) (url|path|route|endpoint)\b|cannot post |no route/,
  /\b(route|path|page|url)\b.{0,90}not found/,
);

/** Wording, most specific cause first. Links are already removed: they are full of words like "quota" and "billing". */
export const MESSAGE_RULES: readonly Rule[] = [
  rule('invalid_request', 'invalid_parameter', { status: [400, 422], message: BAD_FIELD }),
  // The part of the provider that broke may be its billing, its keys or its filter. That says nothing about ours.
  rule('provider_unavailable', 'server_error', {
    status: [500, 502, 503],
    message: PASSING_FAULT,
    detail: ({ text }) => !OVERLOADED.test(text) && !NO_CREDIT.test(text),
  }),
  rule('content_refused', 'content_filter', { message: REFUSED }),
  rule('invalid_tool_call', 'rejected_by_provider', { message: BAD_MODEL_OUTPUT }),
  rule('malformed_structured_output', 'rejected_by_provider', {
    message: /failed to (generate|validate) json|json mode couldn't be met/,
  }),

  // Throttle messages advertise credit and payment methods, so the window that they name is read first.
  rule('quota_exceeded', 'daily_limit', {
    message: /(per|\/)[ _-]?day\b|\b(daily|tpd|rpd)\b|per 86400s|今日|当日|每日/,
  }),
  rule('rate_limited', 'minute_limit', { message: SHORT_WINDOW }),
  rule('quota_exceeded', 'credit_exhausted', { message: NO_CREDIT }),
  rule('billing_error', 'payment_overdue', {
    message:
      /past due|overdue|unpaid|in arrears|good standing|payment (method|instrument|failed)|credit card on file|欠费/,
  }),
  rule('quota_exceeded', 'budget_spent', {
    message:
      /\bbudget\b.{0,30}(exceeded|reached|exhausted)|(exceeded|crossed|over) (the |your )?budget\b|exceededbudget|spend(ing)? (limit|cap)|maximum billing|billing hard limit|key limit exceeded/,
  }),
  rule('rate_limited', 'concurrency_limit', { status: [429], message: /too many (concurrent|parallel|simultaneous)/ }),
  rule('quota_exceeded', 'usage_limit', { message: LONG_WINDOW }),
  rule('rate_limited', 'rate_limit', { status: [429], message: /too many (\w+ )?tokens.{0,20}\bwait\b(?!.*\bday)/ }),

  rule('invalid_request', 'invalid_parameter', {
    message: OUTPUT_CAP_OUT_OF_RANGE,
    detail: ({ text }) => !/context length|inputs. tokens/.test(text),
  }),
  // A 402 is about money: its ceiling on tokens is what the remaining credit can pay for.
  rule('quota_exceeded', 'credit_exhausted', { status: [402], message: TOO_LONG }),
  rule('context_window_exceeded', 'prompt_too_long', {
    message: TOO_LONG,
    detail: ({ text }) => !/(string|array) too long/.test(text),
  }),

  rule('auth_error', 'invalid_key', { message: BAD_KEY }),
  rule('auth_error', 'permission_denied', {
    message: /\bapi has not been used in project|organization must be verified/,
  }),
  rule('billing_error', 'account_inactive', { message: NO_BILLING }),
  // Clouds add "or it may not exist" to every denial, so as not to reveal what does.
  rule('auth_error', 'permission_denied', { status: [401, 403], message: NOT_PERMITTED }),
  rule('auth_error', 'region_blocked', {
    message:
      /(location|country|region|territory) (is )?not supported|not (available|allowed) (in|from) (your|unsupported) (country|countries|region)/,
  }),
  rule('model_overloaded', 'overloaded', { message: OVERLOADED }),
  rule('context_window_exceeded', 'request_too_large', {
    message: /(request|payload|body)( entity| body| size| payload size)? (is )?(too large|exceeds the (limit|max))/,
  }),
  rule('quota_exceeded', 'allowance_spent', {
    message:
      /exceeded your current quota|(quota|allowance) (is |has been )?(exhausted|used up|depleted|not enough)|out of (\w+ ){0,2}quota|insufficient.quota|free (tier|trial).{0,40}(exhausted|ended|expired)/,
  }),
  rule('rate_limited', 'concurrency_limit', { message: /concurren(t|cy)|并发/, status: [200, 429, 503] }),
  rule('rate_limited', 'rate_limit', { message: /rate[ -]?limit(ed| reached| exceeded)|too many requests|频率|限流/ }),
  rule('model_not_found', 'model_retired', {
    message:
      /\bmodels?\b[^\n]{0,90}?(decommissioned|been deprecated|retired|no longer (available|supported)|end of (its )?life)/,
  }),
  rule('invalid_request', 'unknown_endpoint', { status: [404], message: WRONG_ADDRESS }),
  rule('model_not_found', 'unknown_model', { message: NO_SUCH_MODEL }),
  // A 404 about anything but the model will not be cured by asking for another one.
  rule('invalid_request', 'unknown_resource', {
    status: [404],
    message:
      /\b(item|response|file|conversation|container|vector store|cachedcontent)\b.{0,80}not found|no endpoints found/,
  }),
  rule('model_not_found', 'not_found', {
    status: [404],
    message: /\b(model|deployment|engine|gpt|claude|gemini|llama|mistral|qwen|deepseek|grok)|模型/,
  }),
  rule('timeout', 'provider_timeout', {
    message: /timed out|\btimeout\b|deadline (exceeded|expired)/,
    status: [200, 500, 502, 503],
  }),
];
