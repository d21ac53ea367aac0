import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { enableDiagnostics } from '../diagnostics.ts';
import { messageOf, UsageError } from '../errors.ts';
import type { BusFlags } from './bus-options.ts';
import { type CommonOptions, exitCodes } from './command.ts';
import { commands } from './commands.ts';
import { notice } from './output.ts';

function throwInsteadOfExit(command: Command): void {
  command.exitOverride().showHelpAfterError('(add --help for usage)');
  command.commands.forEach(throwInsteadOfExit);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const isUsage = error instanceof UsageError || error instanceof CommanderError;
  process.exitCode = isUsage ? exitCodes.usage : exitCodes.fault;
  if (!(error instanceof CommanderError)) notice(`solvita: ${messageOf(error)}`);
  if (process.argv.includes('--verbose') && error instanceof Error) notice(error.stack ?? '');
  if (process.argv.includes('--json')) process.stdout.write(`${JSON.stringify({ error: messageOf(error) })}\n`);
}

const program = new Command('solvita')
  .description(manifest.description)
  .version(manifest.version)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .addHelpText('after', '\nExample:\n  solvita demo\n  solvita solve problem.md -o solution.cpp')
  .hook('preAction', async (_, action) => {
    if (action.opts<CommonOptions>().verbose) await enableDiagnostics();
  });
for (const [heading, group] of Object.entries(commands)) {
  for (const command of group) program.addCommand(command.helpGroup(heading));
}
program.commandsGroup('Help:').helpCommand('help [command]', "list a command's options, with an example");
throwInsteadOfExit(program);

// A reader such as `head` may leave early; the work and the exit code stand.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

/** The nats package never closes the socket of an attempt that timed out, and that would keep the process alive. */
function leaveNats(): void {
  if (program.commands.some((command) => command.opts<BusFlags>().nats)) process.stdout.write('', () => process.exit());
}

export const finished: Promise<unknown> = program.parseAsync().catch(fail).then(leaveNats);
