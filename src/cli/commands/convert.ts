import { counted } from '../../counted.ts';
import { messageOf, UsageError } from '../../errors.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Entry } from '../../problems/read.ts';
import { BadRecords } from '../bad-records.ts';
import { command, type CommonOptions, exitCodes } from '../command.ts';
import { notice, report, table } from '../output.ts';
import { entriesFrom, type ProblemOptions, withProblemOptions } from '../problem-options.ts';

interface ConvertOptions extends CommonOptions, ProblemOptions {
  output?: string;
  skipBad?: boolean;
}

const listed = 20;

/** What has been read so far, in memory that does not grow with the set. */
class Tally {
  count = 0;
  readonly formats: Record<string, number> = {};
  readonly rows: (string | number)[][] = [];
  /** Kept only while it is the only one. */
  single?: Entry;

  add(entry: Entry, limitsText: (problem: Problem) => string): void {
    const { problem, format } = entry;
    this.single = ++this.count === 1 ? entry : undefined;
    this.formats[format] = (this.formats[format] ?? 0) + 1;
    if (this.count <= listed)
      this.rows.push([problem.id, limitsText(problem), problem.samples.length, problem.tests.length]);
  }
}

/** `report` for a document that may not fit in memory: the problems are printed as they are read. */
async function streamJson(problems: AsyncIterable<Problem>, rest: () => object): Promise<void> {
  const { canonicalOf, writeStdout } = await import('../../problems/write.ts');
  async function* pieces(): AsyncIterable<string> {
    let separator = '{"problems":[\n';
    let failure = {};
    try {
      for await (const problem of problems) {
        yield `${separator}${JSON.stringify(canonicalOf(problem))}`;
        separator = ',\n';
      }
    } catch (error) {
      if (separator !== ',\n') throw error;
      // The document is already open, so the error must go inside it.
      failure = { error: messageOf(error) };
      notice(`solvita: ${messageOf(error)}`);
      process.exitCode = error instanceof UsageError ? exitCodes.usage : exitCodes.fault;
    }
    yield `\n],${JSON.stringify({ ...rest(), ...failure }).slice(1)}\n`;
  }
  await writeStdout(pieces());
}

async function run(paths: string[], options: ConvertOptions): Promise<void> {
  const { limitsText, summaryOf } = await import('../../problems/summary.ts');
  const { checkOutput, writeSet } = await import('../../problems/write.ts');
  const [tally, bad] = [new Tally(), new BadRecords(options.skipBad)];
  async function* problems(): AsyncIterable<Problem> {
    for await (const entry of entriesFrom(paths, options, bad.add)) {
      tally.add(entry, limitsText);
      yield entry.problem;
    }
    bad.check(tally.count);
  }
  const { output } = options;
  const totals = (): object => ({ formats: tally.formats, bad: bad.count, output });
  if (output === undefined || output === '-') {
    if (options.json) return streamJson(problems(), totals);
    if (output === '-') return writeSet(output, problems());
    for await (const _ of problems());
  } else {
    checkOutput(output, paths);
    await writeSet(output, problems());
  }

  report(options, { problems: tally.count, ...totals() }, () => {
    const { single, count, rows, formats } = tally;
    const body = single
      ? table([['read from', single.where], ['format', single.format], ...summaryOf(single.problem)])
      : table([['id', 'limits', 'samples', 'hidden tests'], ...rows, ...(count > listed ? [['…']] : [])]);
    const kinds = Object.entries(formats)
      .map(([format, number]) => `${number} ${format}`)
      .join(', ');
    const skipped = bad.count > 0 ? ` Skipped ${counted(bad.count, 'bad record')}.` : '';
    const written = output === undefined ? 'Add -o FILE to save the canonical form.' : `Wrote ${output}.`;
    return `${body}\n\nRead ${counted(count, 'problem')}${single ? '' : ` (${kinds})`}.${skipped} ${written}`;
  });
}

export const convert = withProblemOptions(
  command(
    'convert',
    'read problems in any format, show how they were read, and save the canonical form',
    'convert statement.md',
    'convert test.parquet -o codecontests.jsonl.gz',
  )
    .argument('<file...>', 'statements, records, sets, packages or folders; - is stdin')
    .option('-o, --output <file>', 'a .jsonl, .json or .yaml file, with .gz to compress; - is JSON Lines on stdout')
    .option('--skip-bad', 'leave out bad records instead of failing'),
).action(run);
