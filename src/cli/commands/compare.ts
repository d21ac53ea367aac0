import { UsageError } from '../../errors.ts';
import { command, type CommonOptions, homePath } from '../command.ts';
import { report } from '../output.ts';

interface CompareOptions extends CommonOptions {
  otherHome?: string;
  markdown?: boolean;
}

async function run(first: string, second: string, options: CompareOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { findBatch } = await import('../../lab/batch/find.ts');
  const { comparisonOf } = await import('../../projections/batch/comparison.ts');
  const { comparisonSections } = await import('../../lab/report/comparison-sections.ts');
  const { asMarkdown, asText } = await import('../batch/document.ts');
  const comparison = comparisonOf(
    await findBatch(new Home(homePath(options)), first),
    await findBatch(new Home(homePath({ home: options.otherHome ?? options.home })), second),
  );
  if (comparison.pairs.length === 0)
    throw new UsageError(`${first} and ${second} have scored no problem in common on hidden tests.`);
  const render = options.markdown ? asMarkdown : asText;
  report(options, comparison, () => render('Comparison, pair by pair', comparisonSections(comparison)).trimEnd());
}

export const compare = command(
  'compare',
  'compare two evaluations problem by problem, with a significance test',
  'compare single full',
  'compare full full --other-home ./absolute-reward --markdown',
)
  .argument('<a>', 'the baseline: its name, the start of its id, or "last"')
  .argument('<b>', 'the evaluation to set against it')
  .option('--other-home <dir>', 'the home of the second, if it is another')
  .option('--markdown', 'print Markdown')
  .action(run);
