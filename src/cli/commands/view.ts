import { Option } from 'commander';
import { UsageError } from '../../errors.ts';
import type { Home } from '../../events/home.ts';
import { command, type CommonOptions, homePath, wholeNumber } from '../command.ts';
import { report } from '../output.ts';

interface ViewOptions extends CommonOptions {
  port?: number;
  export?: string;
}

async function save(home: Home, name: string, file: string, options: ViewOptions): Promise<void> {
  // The ending keeps a slip, such as a run's id or the problem's file in this place, from overwriting anything.
  if (!/\.html?$/i.test(file))
    throw new UsageError(`--export needs a file that ends in .html, and "${file}" does not.`);
  const { writeAtomically } = await import('../../events/blobs.ts');
  const { exportRun } = await import('../../viewer/export.ts');
  const { outputFile } = await import('../solving/output-path.ts');
  const path = outputFile(file);
  const { run, html } = await exportRun(home, name);
  await writeAtomically(path, html);
  report(options, { run, path }, () => `Run ${run}, with its statement, programs, prompts and replies, is in ${path}`);
}

async function run(name: string | undefined, options: ViewOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const home = new Home(homePath(options));
  if (options.export !== undefined) return save(home, name ?? 'last', options.export, options);
  const found = name === undefined ? undefined : await (await import('../../lab/find-run.ts')).findRun(home, name);
  const { serve } = await import('../../viewer/server.ts');
  const url = `${await serve(home, options.port)}${found ? `runs/${found.run}` : ''}`;
  report(options, { url, home: home.folder }, () => `${url}\nIt shows ${home.folder}, until you press Ctrl-C.`);
}

export const view = command(
  'view',
  'serve a local web page of the runs, the networks and the evaluations',
  'view',
  'view last --port 8080',
  'view 3f9a1c --export run.html',
)
  .argument('[run]', 'the run to open or export: its id, the start of its id, or "last"')
  .option('--port <n>', 'on 127.0.0.1 (default: 7605, or a free one if that is taken)', wholeNumber)
  .addOption(
    new Option('--export <file>', 'write one run, by default the last, as a single HTML file').conflicts('port'),
  )
  .action(run);
