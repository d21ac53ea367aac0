import { join } from 'node:path';
import type { Problem, Sample } from '../src/problems/problem.ts';
import { readSet } from '../src/problems/read.ts';
import { readStatement } from '../src/problems/statement/statement.ts';

type Layout = (problem: Problem, story: string, note: string) => string;

const each = (problem: Problem, show: (sample: Sample, number: number) => string): string =>
  problem.samples.map((sample, index) => show(sample, index + 1)).join('');
const seconds = (problem: Problem): number => problem.timeLimitMs! / 1000;

/** The same statement and samples, as each site's page copies. The AtCoder layout has no mark before its explanation. */
const layouts: Record<string, Layout> = {
  Codeforces: (problem, story, note) =>
    `A. ${problem.title}\ntime limit per test${seconds(problem)} seconds\nmemory limit per test${problem.memoryLimitMb} megabytes\n${story}\nExamples\n` +
    `${each(problem, ({ input, output }) => `InputCopy\n${input}OutputCopy\n${output}`)}${note && `Note\n${note}`}`,
  AtCoder: (problem, story, note) =>
    `A - ${problem.title}\nTime Limit: ${seconds(problem)} sec / Memory Limit: ${problem.memoryLimitMb} MiB\n\n${story}\n\n` +
    each(
      problem,
      ({ input, output }, n) =>
        `Sample Input ${n}\nCopy\n${input}Sample Output ${n}\nCopy\n${output}${n === 1 ? `${note}\n` : ''}\n`,
    ),
  Markdown: (problem, story, note) =>
    `# ${problem.title}\n\n**Time limit:** ${problem.timeLimitMs} ms\n**Memory limit:** ${problem.memoryLimitMb} MB\n\n${story}\n\n## Examples\n\n` +
    `${each(problem, ({ input, output }) => `**Input**\n\`\`\`\n${input}\`\`\`\n**Output**\n\`\`\`\n${output}\`\`\`\n`)}\n${note}`,
};

const keyOf = ({ input, output }: Sample): string => JSON.stringify([input, output].map((text) => text.match(/\S+/g)));

function outcome(text: string, problem: Problem): 'right' | 'sample left out' | 'wrong sample' | 'wrong limit' {
  const read = readStatement(text, { folder: '.', options: {}, note: () => {} });
  const [wanted, found] = [new Set(problem.samples.map(keyOf)), new Set(read.samples?.map(keyOf))];
  if (read.timeLimitMs !== problem.timeLimitMs || read.memoryLimitMb !== problem.memoryLimitMb) return 'wrong limit';
  if ([...found].some((key) => !wanted.has(key))) return 'wrong sample';
  return found.size < wanted.size ? 'sample left out' : 'right';
}

export async function run([data]: string[]): Promise<void> {
  if (data === undefined)
    return console.log('Needs data: npm run bench -- statements DIR, with DIR/tagged/problems.jsonl.gz');
  const counts: Record<string, Record<string, number>> = {};
  const count = (layout: string, text: string, problem: Problem): void => {
    const [row, result] = [(counts[layout] ??= {}), outcome(text, problem)];
    row[result] = (row[result] ?? 0) + 1;
  };
  for await (const problem of readSet(join(data, 'tagged/problems.jsonl.gz'))) {
    if (!problem.timeLimitMs || !problem.memoryLimitMb || problem.samples.length === 0) continue;
    const [story = '', note = ''] = problem.statement.split('\n\nNote\n\n');
    for (const [name, layout] of Object.entries(layouts)) count(name, layout(problem, story, note), problem);
  }
  console.table(counts);
}
