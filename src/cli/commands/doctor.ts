import { type BusFlags, withBusOptions } from '../bus-options.ts';
import { command, type CommonOptions, exitCodes, homePath } from '../command.ts';
import { type ModelFlags, withModelOptions } from '../model-options.ts';
import { report, table } from '../output.ts';

async function run(options: CommonOptions & ModelFlags & BusFlags): Promise<void> {
  const { checkSetUp } = await import('../../lab/set-up.ts');
  const checks = await checkSetUp(homePath(options), options);
  const ok = checks.every((check) => check.ok);
  const rows = checks.map((check) => [check.ok ? 'ok' : 'FAILED', check.name, check.detail]);
  report(options, { ok, checks }, () => table(rows), ok ? exitCodes.yes : exitCodes.fault);
}

export const doctor = command(
  'doctor',
  'check the compiler, the sandbox, the home, the model and the hosts; spends nothing',
  'doctor',
  'doctor --nats nats://127.0.0.1:4222 --actors none',
).action(run);
withBusOptions(withModelOptions(doctor));
