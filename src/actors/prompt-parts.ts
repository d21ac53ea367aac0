import type { BlobRef, Blobs } from '../events/blobs.ts';
import { excerpt } from '../excerpt.ts';
import { fenced } from '../model/prompts.ts';
import { limitsOf, PublicProblem } from '../problems/problem.ts';

export async function loadProblem(ref: BlobRef, blobs: Blobs): Promise<PublicProblem> {
  return PublicProblem.parse(JSON.parse(await blobs.get(ref)));
}

const samplesShown = 5;

/** The original statement with its limits and samples. Every agent gets it, since a rewrite can drop a condition. */
export async function problemText(ref: BlobRef, blobs: Blobs): Promise<string> {
  const problem = await loadProblem(ref, blobs);
  const { timeMs, memoryMb } = limitsOf(problem);
  const shown = (text: string): string => fenced(excerpt(text.trimEnd(), 2000));
  const samples = problem.samples
    .slice(0, samplesShown)
    .filter(
      ({ input, output }) =>
        !(input.length > 40 && [input, output].every((text) => problem.statement.includes(text.trim()))),
    )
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

export async function planSection(plan: BlobRef | undefined, blobs: Blobs): Promise<string> {
  return section(
    "A colleague's plan (it may be wrong; the problem decides)",
    plan && excerpt(await blobs.get(plan), 8000),
  );
}
