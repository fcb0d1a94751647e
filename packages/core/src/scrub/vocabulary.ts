// The words that may leave the process. They describe requests and faults, never people: add no personal names, places,
// or words of health, family, belief or law. Regular endings and prefixes are derived, so list the plain form.

const GRAMMAR = `
a about above across after again against ago all almost along already also although always an and another any anymore
anything are aren around as at automatically away back be because been before behind being below between beyond both
but by can cannot could couldn currently did didn do does doesn don done down due during e each either else enough etc
even ever every except far few first for from further g had has hasn have haven here how however i if in inside
instead into is isn it its itself just last later least less like ll many may might more most much multiple must n
need neither never next no non none nor not nothing now of off often on once one only onto or other otherwise our out
outside over own per please rather re right s same several shall should since so some something soon sorry still such
sure t than thank that the their them then there therefore these they this those though three through to too twice two
under unless until up upon us ve very via was wasn we well were what when where whether which while who whole why will
with within without won would yet you your zero`;

const FAULTS = `
abort absent accept access account accumulate act action activate active actual add additional additive address adjust
admin administrator advice afford agent agree algorithm allocate allocation allow allowance alphanumeric alternate
alternative ambiguous amount answer appear application apply appropriate approval approve archive argument array ask
assertion assign assistant associate attach attachment attempt audio authenticate authentication authorization
authorize auto availability available avoid backend backoff bad balance bandwidth base basic basis batch bearer begin
beginning beta big bill binary block body boolean bound break broke broken browser budget buffer bug build burst busy
buy byte cache call came cancel cancellation cancelled candidate cap capability capacity capped capture card case
category cause certificate chain change channel char character charge chat check choice choose chunk circuit citation
class client close cloud cluster code column combine come command commit comparison compatible complete completion
complex compliance component compress compression compute concurrency concurrent condition config configuration
configure confirm conflict connect connection consecutive consider consistent console constraint consume consumer
contact contain content context continue contract control convention conversation convert cooldown copy correct
correspond corrupt cost count country coverage crash create credential credit cross current custom customer cut cycle
daily dashboard data date day deactivate deadline decimal declaration decline decode decommission dedicated default
define definition degrade delay delete delta demand deny dependency deploy deployment deprecate deprecation derive
describe description detail detect determine developer device different digit dimension direct directory disable
disallow disconnect discontinue discuss display doc document documentation domain download drop dropped duplicate
duration early edit effective effort elapse element eligible email embed embedding empty enable encode encounter
encrypt end endpoint enforce engine ensure enter enterprise entitlement entity entry enum environment equal err error
essential establish estimate evaluate event evict exact example exceed exception excessive exclude exclusive execute
execution exhaust exist exit expect experience experimental expire explicit extend extension external extra extract
factor fail failure fallback false fast fatal fault feature fetch field file fill filter final find finish fit fix
flag flagged flex float flow follow forbidden force form format forward found free frequency frequent full function
fund gated gateway gave general generate generation generative get give given global go good got grammar grant great
group guardrail guide guideline handle handler handshake hang happen hard harm harmful head header healthy heavy
height help high hint history hit hold host hour hung id identical identifier identity idle ignore illegal image
immediate implement improve inactive inappropriate include incoming incompatible incomplete incorrect increase
independent index indicate inference info information initial initialize inline inner input install instance
instantiate instruction insufficient int integer integration intend interface intermittent internal interrupt interval
invalid invocation invoice invoke issue item job keep key kind know known label language large latency latest layer
lead learn leave left legacy length letter level library license limit limitation line link list live load local
locate location lock log login long look lost low lowercase machine made main maintenance make malformed manage
management mandatory manual map mark match max maximum mean media meet member memory message metadata meter method
metric middle million millisecond min minimum minute mismatch miss modality mode model moderation modify module moment
monitor month move multi multimodal mutually name namespace navigate near necessary negative nest network new node
nonempty normal note notice null number numeric object obtain occur occurred offer offline ok old omit ongoing open
operation opt option optional order org organization origin original outage output overall overdue overflow overload
override owner package page paid pair parallel param parameter parse parser part partial partition party pass password
past path pattern pause pay payload payment peak peer penalty pending perform period permanent permission permit
permitted persist pipe pixel place plain plan platform plugin point policy pool port portal position possible post
potential pre precede precondition predict prediction prefill prefix premium prepaid prepare prepayment present
pressure prevent preview previous price primary principal prior priority private probability problem proceed process
produce product production profanity profile programmatic progress prohibit project prompt propagate proper property
protocol provide provider provision proxy public publisher pull purchase put qualify query question queue quick quota
raise ran range rank rate raw reach read readiness ready real reason receive recent recharge recitation recognise
recognize recommend recommendation record recover recursion redirect reduce ref refer reference refresh refusal refuse
regex region regional register reject relate release relevant reliability remain remote remove render renew repeat
replace replica reply report repository representation request require requirement resend reserve reset resolution
resolve resource respond response responsible restart restrict restriction result resume retire retrieve retry return
review revision revoke role rollout root route router rule run runner running runtime safe safety sale sample
satisfiable satisfy saturate save scale schedule schema scope search sec second secret section secure security see
seed seem seen select selection self send sent separate sequence serialize serve server serverless service session set
setting setup shape shard share short show shut shutdown side sign signal signature significant silence simulate
simultaneous single site size skip slot slow small snapshot socket soft sort source space special specific specify
speed spend spent spike split stable stall stand standard start state statement status step stop stopped storage store
str stream strict string structure submit subscription subsequent substitute succeed success successful sufficient
suggest supply support surge suspend switch symbol sync syntax system table tag take taken target task team
temperature template temporary tenant term terminal terminate territory test text think third thought thread threshold
threw throttle throughput throw tier time timeout timestamp title today token tokenizer tool top topic total trace
traffic transaction transfer transform transient translate transport treat trial trigger troubleshoot true truncate
try tune turn type typical unable undefined underscore union unique unit unknown unlimited unlock unprocessable update
upgrade upload uppercase upstream usage use user usual utilization valid validate validation value variable variant
verification verify version video view violate violation vision visit volume wait want warm warn way web website week
weekly weight went whitespace width window word work worker workspace wrap wrapper write written wrong year zone`;

const TECHNICAL = `
acl ai aka algo api arn ascii aws base64 cdn cli com cpu cuda dev dns eaddrnotavail eai econnaborted econnrefused
econnreset ehostunreach en enetunreach enotfound eof epipe etimedout fwlink gb getaddrinfo go gpu grpc html http http2
https iam ids io ip jinja jpeg json jwt k kb kv llm logit logprobs mb mcp mime ms net oai oauth oom p pdf png rpc rpd
rpm sdk sse ssl syscall tcp tls tpd tpm und uri url utc utf utf8 uuid v1beta v1beta1 webp www xml zh`;

const PRODUCTS = `
aiplatform aiservices alibaba aliyun amazon anthropic azure bedrock cerebras claude cloudflare codex cohere dashscope
deepinfra deepseek discord exp fireworks flash gemini gemma generativeai generativelanguage google googleapis gpt grok
groq haiku huggingface instant instruct kimi lite litellm llama microsoft mini minimax mistral moonshot nano nginx
nvidia ollama openai openrouter opus oss perplexity pro pydantic quotaincrease qwen sonnet studio together turbo
versatile vertex vllm x xai xyz`;

const CHINESE = `
余额 不足 可用 资源包 资源 充值 达到 小时 分钟 使用 上限 限额 重置 请求 错误 失败 参数 无效 模型 存在 超过 超出 超时
限制 频率 并发 过高 过多 过长 稍后 重试 再试 服务器 服务 繁忙 内部 系统 账户 账号 欠费 额度 配额 用尽 令牌 密钥 认证
鉴权 验证 权限 访问 过期 内容 敏感 安全 输入 输出 生成 包含 可能 检测 检查 长度 最大 当前 调用 接口 联系 客服 异常
网络 支持 非法 格式 负载 上游 饱和 分组 渠道 套餐 上下文 次数 今日 降低 增加 正确 请 已 的 您 或 无 将 在 不 未 该
秒`;

const listed = (...lists: string[]): string[] => lists.join(' ').trim().split(/\s+/);
const GRAMMAR_WORDS = new Set(listed(GRAMMAR));
const ENGLISH = new Set(listed(GRAMMAR, FAULTS, TECHNICAL, PRODUCTS));

/** Matches the Chinese words, which no spaces set apart. */
export const CHINESE_WORD = new RegExp(listed(CHINESE).join('|'), 'g');

const ENDINGS = [
  [/s$/, ''],
  [/(es|ed|ings?|ly|er|est|able)$/, ''],
  [/(ed|ing|er|est|able)$/, 'e'],
  [/i(es|ed|ly|er)$/, 'y'],
] as const;
/** Shorter stems would let in words by accident. */
const MIN_STEM_LENGTH = 3;

function isInflected(word: string): boolean {
  return ENDINGS.some(([ending, replacement]) => {
    const stem = word.replace(ending, replacement);
    return stem.length >= MIN_STEM_LENGTH && ENGLISH.has(stem);
  });
}

function isPlainWord(word: string): boolean {
  const lower = word.toLowerCase();
  return ENGLISH.has(lower) || isInflected(lower) || isInflected(lower.replace(/^(un|re|de)(?=.{4})/, ''));
}

const EVERYDAY_TERM = /^(api|context|error|key|limit|model|provider|quota|request|response|retry|token|tool)s?$/i;

/** Words so frequent in error messages that a pair such as "rate limit" is no sign of an echo. */
export const isCommonplace = (word: string): boolean =>
  GRAMMAR_WORDS.has(word.toLowerCase()) || EVERYDAY_TERM.test(word);

/** Whether a word is listed, or is an identifier such as `BadRequestError` whose parts all are. */
export function isVocabulary(word: string): boolean {
  if (isPlainWord(word)) return true;
  const parts = word.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
  // Base64 changes case all the time, and so falls into parts of a letter or two.
  return parts.some((part) => part.length > 3) && parts.every((part) => part.length > 1 && isPlainWord(part));
}
