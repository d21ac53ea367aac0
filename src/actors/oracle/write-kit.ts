import * as z from 'zod';
import { Blob } from '../../events/schemas/common.ts';
import { Kit, Part } from '../../events/schemas/oracle.ts';
import { fenced, fillPrompt } from '../../model/prompts.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import { labelledProgram, programIn } from '../../model/replies/program.ts';
import type { ModelJob } from '../job.ts';
import { problemText, section } from '../prompt-parts.ts';
import { declinedExitCode } from '../testing/test-bed.ts';
import { acceptProgram } from './written-programs.ts';

const Task = z.object({
  attempt: z.int().positive(),
  problem: Blob,
  parts: z.array(Part),
  /** The rest of the kit: the user's reference, and what an earlier attempt got right. */
  kept: Kit.partial(),
  family: z.string().optional(),
  advice: z.array(z.string()),
  spec: Blob.optional(),
  unstated: z.array(z.string()),
  setbacks: z.array(z.string()),
});
type Task = z.infer<typeof Task>;

function instructionsFor(part: Part, { family }: Task): string {
  const variables: Record<string, string> =
    part === 'reference' ? { family: family ?? '', declined: String(declinedExitCode) } : {};
  return fillPrompt(`kit/${part}`, variables).trim();
}

// The prompt leaves out the plan: a reference that shared the plan's idea would share its mistakes.
export const writeKit: ModelJob<Task> = {
  role: 'oracle',
  name: 'reference',
  task: Task,

  async prompt(task, { blobs }) {
    const { problem, parts, advice, spec, unstated, setbacks } = task;
    const knownFormat = spec && parts.includes('validator') ? fenced(await blobs.get(spec), 'json') : undefined;
    return fillPrompt('kit', {
      problem: await problemText(problem, blobs),
      format: section('The input format, as far as it is already checked', knownFormat),
      unstated: section('Conditions on the input that nothing checks yet', unstated),
      setbacks: section('What went wrong with earlier attempts', setbacks),
      advice: section('Advice (for those programs that are asked for)', advice),
      parts: parts.map((part) => instructionsFor(part, task)).join('\n\n'),
      testlib: section(
        'testlib',
        parts.some((part) => part !== 'reference') ? fillPrompt('testlib-subset', {}) : undefined,
      ),
    });
  },

  async read({ attempt, parts, kept }, answer, tools) {
    const texts = parts.map((part) => {
      const text = labelledProgram(answer, part) ?? (parts.length === 1 ? programIn(answer) : undefined);
      if (text === undefined)
        throw new MalformedReply(`There is no program in a fence that opens with \`\`\`cpp ${part}`);
      return [part, text] as const;
    });
    const written = await Promise.all(
      texts.map(
        async ([part, text]) =>
          [part, await acceptProgram(part, text, part === 'reference' ? 'contest' : 'jury', tools)] as const,
      ),
    );
    const kit = Kit.parse({ ...kept, ...Object.fromEntries(written) });
    return { type: 'KitWritten', data: { attempt, kit, kept: Part.options.filter((part) => kept[part]) } };
  },
};
