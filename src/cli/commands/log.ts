import { Command } from 'commander';
import { command, type CommonOptions, exitCodes, homePath } from '../command.ts';
import { report } from '../output.ts';

const verifyLog = command('verify', 'check the hash chain and the blobs', 'log verify').action(
  async (options: CommonOptions) => {
    const { Home } = await import('../../events/home.ts');
    const { verify } = await import('../../events/verify.ts');
    const result = verify(new Home(homePath(options)));
    const torn = result.tornBytes > 0 ? ` An unfinished last line of ${result.tornBytes} bytes is set aside.` : '';
    const sound = `The log is sound: ${result.events} events, ${result.blobs} blobs.${torn}`;
    report(
      options,
      result,
      () => (result.ok ? sound : result.damage.join('\n')),
      result.ok ? exitCodes.yes : exitCodes.no,
    );
  },
);

export const log = new Command('log')
  .description('look after the log')
  .addHelpText('after', '\nExample:\n  solvita log verify')
  .addCommand(verifyLog);
