import { SCENARIOS, Simulator } from '@faultscope/simulator';
import { Command, Option } from 'commander';
import { untilStopped, wholeNumber } from './options.ts';

async function simulate({ port, scenario }: { port: number; scenario: string }): Promise<void> {
  const stopped = untilStopped();
  const simulator = await Simulator.start(port).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot listen on port ${port} (${error.code}). Choose another with --port.`);
  });
  simulator.always((_request, index) => SCENARIOS[scenario]?.(index) ?? {});
  console.log(`The simulator is listening on ${simulator.url} (scenario: ${scenario})`);
  console.log(
    `Base URL: ${simulator.url}/v1 for OpenAI clients, ${simulator.url} for Anthropic and Gemini. Any key will do.`,
  );
  await stopped;
  await simulator.close();
}

export const simulateCommand: Command = new Command('simulate')
  .description('run a loopback provider that fails on script')
  .addOption(new Option('--port <port>', 'the port to listen on').default(4319).argParser(wholeNumber(0, 65_535)))
  .addOption(new Option('--scenario <name>', 'how to answer').default('flaky').choices(Object.keys(SCENARIOS)))
  .action(simulate);
