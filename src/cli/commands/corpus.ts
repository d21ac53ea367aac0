import { InvalidArgumentError } from 'commander';
import type { Selection } from '../../lab/corpus/corpus.ts';
import {
  type CorpusSettings,
  defaultCorpusSettings as defaults,
  type Requirement,
  requirements,
} from '../../lab/corpus/settings.ts';
import type { Problem } from '../../problems/problem.ts';
import { BadRecords } from '../bad-records.ts';
import { command, type CommonOptions, exitCodes, positiveInteger, repeated, share, wholeNumber } from '../command.ts';
import { report, table } from '../output.ts';
import { type ProblemOptions, setFrom, withUnitOptions } from '../problem-options.ts';

interface CorpusOptions extends CommonOptions, CorpusSettings, Pick<ProblemOptions, 'timeUnit' | 'memoryUnit'> {
  output: string;
  exclude?: string[];
  skipBad?: boolean;
}

function requirementList(text: string): Requirement[] {
  const names = text === 'none' ? [] : text.split(',').map((name) => name.trim());
  if (names.every((name): name is Requirement => requirements.includes(name as Requirement))) return names;
  throw new InvalidArgumentError(`Expected none, or some of ${requirements.join(',')}.`);
}

function describe({ read, stages, lacking, floors }: Selection, output: string): string {
  const all = [read, ...stages];
  const tags = Object.keys(read.tags).map((tag) => [
    tag,
    ...all.map((stage) => stage.tags[tag] ?? 0),
    floors[tag] ?? '',
  ]);
  const lacks = Object.entries(lacking).map(([part, count]) => `${count} without ${part}`);
  const { kept } = all.at(-1)!;
  return [
    table([
      ['tag', ...all.map(({ name }) => name), 'floor'],
      ...tags,
      ['all problems', ...all.map((stage) => stage.kept)],
    ]),
    '',
    ...(lacks.length > 0 ? [`Incomplete: ${lacks.join(', ')}. --require says what a problem must have.`] : []),
    kept > 0 ? `Kept ${kept} of ${read.kept} problems in ${output}.` : 'No problem is left, so nothing was written.',
  ].join('\n');
}

async function run(paths: string[], options: CorpusOptions): Promise<void> {
  const { chosenOf, selectCorpus } = await import('../../lab/corpus/corpus.ts');
  const { checkOutput, writeSet } = await import('../../problems/write.ts');
  const { refusePipes } = await import('../../problems/files/paths.ts');
  const { readEntries } = await import('../../problems/read.ts');
  const { output, exclude, timeUnit, memoryUnit } = options;
  refusePipes(paths);
  checkOutput(output, [...paths, ...(exclude ?? [])]);
  const [units, bad] = [{ timeUnit, memoryUnit }, new BadRecords(options.skipBad)];
  // A bad record of an excluded set is never skipped: its copy would stay in.
  const selection = await selectCorpus(setFrom(paths, units, bad.add), options, exclude && setFrom(exclude, units));
  bad.check(selection.read.kept);
  async function* again(): AsyncIterable<Problem> {
    for await (const { problem } of readEntries(paths, { ...units, onBad: () => {} })) yield problem;
  }
  const { ids, ...counts } = selection;
  if (ids.size > 0) await writeSet(output, chosenOf(again(), selection));
  const json = { ...counts, bad: bad.count, output: ids.size > 0 ? output : undefined };
  report(options, json, () => describe(selection, output), ids.size > 0 ? exitCodes.yes : exitCodes.no);
}

export const corpus = withUnitOptions(
  command(
    'corpus',
    'filter published sets into a training set',
    'corpus train.parquet --exclude test.parquet -o corpus.jsonl.gz',
  )
    .argument('<set...>', 'sets in any format that convert reads')
    .requiredOption('-o, --output <file>', 'a .jsonl, .json or .yaml file, with .gz to compress')
    .option('--exclude <set>', 'keep this set and its near-copies out; may be repeated', repeated)
    .option(
      '--require <parts>',
      `what a problem must have: ${requirements.join(', ')}`,
      requirementList,
      defaults.require,
    )
    .option('--tag-cap <count>', 'the most problems of one tag', positiveInteger, defaults.tagCap)
    .option('--threshold <cosine>', 'from which two statements are duplicates', share, defaults.threshold)
    .option(
      '--exclude-threshold <cosine>',
      'from which one copies an excluded statement',
      share,
      defaults.excludeThreshold,
    )
    .option('--floor <quantile>', "the share of each tag's problems under its difficulty floor", share, defaults.floor)
    .option('--seed <number>', 'for the subsampling', wholeNumber, defaults.seed)
    .option('--skip-bad', 'leave out bad records instead of failing'),
).action(run);
