import { Command, Option } from 'commander';
import { ALGORITHMS, HEADER_STYLES } from '../limits/options.ts';
import { FAILURE_KINDS } from '../reply.ts';
import { SCENARIOS } from '../scenarios.ts';
import { Simulator } from '../simulator.ts';
import { HOSTS } from '../targets/target.ts';
import { applyFlags, type Flags } from './apply-flags.ts';
import { duration, rate, wholeNumber } from './values.ts';

async function simulate(flags: Flags): Promise<void> {
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const simulator = await Simulator.start(flags.port).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot listen on port ${flags.port} (${error.code}). Choose another with --port.`);
  });
  try {
    const scenario = applyFlags(simulator, flags);
    console.log(`The simulator is listening on ${simulator.url} (scenario: ${scenario})`);
    console.log(
      `Base URL: ${simulator.url}/v1 for OpenAI clients, ${simulator.url} for Anthropic and Gemini. Any key will do.`,
    );
    await stopped;
  } finally {
    await simulator.close();
  }
}

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

/** The command line of both `faultscope-simulator` and `faultscope simulate`. */
export function simulatorCommand(name: string): Command {
  return new Command(name)
    .description('run a loopback provider that throttles, and fails on script')
    .option('--port <port>', 'the port to listen on', wholeNumber(0, 65_535), 4319)
    .addOption(
      choice('--scenario <name>', 'how to answer: flaky, or healthy beside a limit or outage', Object.keys(SCENARIOS)),
    )
    .addOption(choice('--act-as <host>', 'also refuse what this host refuses', HOSTS))
    .option('--max-output-tokens <count>', 'refuse a request that asks for more output', wholeNumber(1))
    .option('--delay <time>', 'how long an answer takes, such as 200ms', duration)
    .option('--requests <rate>', 'limit requests: 600 (a minute), 20/s or 100/10s', rate)
    .option('--tokens <rate>', 'limit tokens, written the same way', rate)
    .option('--start-requests <count>', 'requests left at first, if not the whole limit', wholeNumber(0))
    .option('--start-tokens <count>', 'tokens left at first, if not the whole limit', wholeNumber(0))
    .option('--concurrency <count>', 'limit the requests that are open at once', wholeNumber(1))
    .addOption(choice('--algorithm <name>', 'how a limit refills, if not as a bucket', ALGORITHMS))
    .addOption(choice('--headers <provider>', "whose limit headers to send, if not the request's", HEADER_STYLES))
    .option('--retry-after', "name a throttle's wait, even where that provider does not")
    .option('--no-retry-after', "do not name a throttle's wait")
    .option('--outage <time>', 'fail every request for this long, such as 15s', duration)
    .option('--outage-after <time>', 'how long until the outage begins', duration)
    .addOption(choice('--outage-fail <category>', 'how it fails, if not as provider_unavailable', FAILURE_KINDS))
    .action(simulate);
}
