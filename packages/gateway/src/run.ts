import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { parse } from 'node:path';
import { isatty } from 'node:tty';
import { readDotEnv } from './dot-env.ts';
import { environmentFor } from './environment.ts';
import { startGateway } from './gateway.ts';

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;
/** A terminal sends these to the command too, and a second one would tell it to stop at once. */
const FROM_TERMINAL = /^SIG(INT|QUIT)$/;

/** Runs a command behind a gateway of its own, and ends as that command did. */
export async function run([command = '', ...args]: string[], config: string | undefined): Promise<void> {
  const script = args.find((each) => /\.(py|[cm]?[jt]s|rb)$/.test(each));
  const gateway = await startGateway({
    config,
    port: 0,
    host: '127.0.0.1',
    serviceName: parse(script ?? command).name,
  });
  const dotEnv = readDotEnv(process.cwd(), script ?? command, args);
  const env = environmentFor(gateway, process.env, dotEnv, (note) => console.error(`faultscope: ${note}`));
  const child = spawn(command, args, { stdio: 'inherit', env });
  const hasTerminal = [0, 1, 2].some(isatty);
  const passOn = (signal: NodeJS.Signals): unknown => (hasTerminal && FROM_TERMINAL.test(signal)) || child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  const [code, signal]: unknown[] = await once(child, 'exit').catch(({ code: cause }: NodeJS.ErrnoException) => {
    console.error(`faultscope: ${command} cannot be run (${cause}).`);
    return [cause === 'ENOENT' ? 127 : 126];
  });
  await gateway.close(0);
  const killer = signal as NodeJS.Signals | undefined;
  process.exitCode = killer ? 128 + constants.signals[killer] : Number(code);
  // A shell stops its script only if the command died of the signal.
  if (killer && /^SIG(INT|TERM|HUP|KILL)$/.test(killer)) process.removeAllListeners(killer).kill(process.pid, killer);
}
