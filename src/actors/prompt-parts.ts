import type { BlobRef, Blobs } from '../events/blobs.ts';
import { excerpt } from '../excerpt.ts';
import { fenced } from '../model/prompts.ts';
import { limitsOf, PublicProblem, type Sample } from '../problems/problem.ts';

export async function loadProblem(ref: BlobRef, blobs: Blobs): Promise<PublicProblem> {
  return PublicProblem.parse(JSON.parse(await blobs.get(ref)));
}

const samplesShown = 5;

const asWholeLines = (text: string): string =>
  `\n${text
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .join('\n')}\n`;

/** Where several answers are valid, a statement may show another output than the sample's. A long input is proof enough. */
function isIn(statement: string, { input, output }: Sample): boolean {
  const shows = (text: string): boolean => asWholeLines(statement).includes(asWholeLines(text));
  return shows(input) && (input.length > 40 || shows(output));
}

/** The original statement with its limits and samples. Every agent gets it, since a rewrite can drop a condition. */
export async function problemText(ref: BlobRef, blobs: Blobs): Promise<string> {
  const problem = await loadProblem(ref, blobs);
  const { timeMs, memoryMb } = limitsOf(problem);
  const shown = (text: string): string => fenced(excerpt(text.trimEnd(), 2000));
  const samples = problem.samples
    .slice(0, samplesShown)
    .filter((sample) => !isIn(problem.statement, sample))
    .map(({ input, output }) => `Sample input:\n${shown(input)}\nSample output:\n${shown(output)}`);
  const limits = `Time limit: ${timeMs} ms. Memory limit: ${memoryMb} MB.`;
  return ['<problem>', problem.title, limits, problem.statement.trim(), ...samples, '</problem>']
    .filter(Boolean)
    .join('\n\n');
}

/** A titled part of a prompt, or nothing if it has no content. */
export function section(title: string, content: string | string[] | undefined): string {
  const body = Array.isArray(content) ? content.map((item) => `- ${item}`).join('\n') : content;
  return body ? `# ${title}\n\n${body.trim()}\n\n` : '';
}

/** The plan's prose. The data at its end, with the input spec, is of no use to whoever writes the program. */
export async function planSection(plan: BlobRef | undefined, blobs: Blobs): Promise<string> {
  const text = plan === undefined ? '' : await blobs.get(plan);
  const dataStart = text.lastIndexOf('\n```yaml');
  const prose = dataStart > 0 && text.trimEnd().endsWith('```') ? text.slice(0, dataStart) : text;
  return section("A colleague's plan (it may be wrong; the problem decides)", excerpt(prose, 8000));
}
