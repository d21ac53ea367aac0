import type { Code } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import type { TestBed } from '../testing/test-bed.ts';

/** The sanitizers' report on an input, if they have one. */
export type Sanitizer = (input: string) => Promise<string | undefined>;

const complaint = /runtime error: |AddressSanitizer: |Assertion .* failed/;
/** A sanitized build has larger frames and needs more memory, so these say nothing of the normal one. */
const artefact = /stack-overflow|out.of.memory|allocation-size-too-big/;

export async function sanitizerFor(bed: TestBed, code: Code): Promise<Sanitizer> {
  const compiled = code.language === 'python3' ? undefined : await bed.compile(code, 'sanitized');
  return async (input) => {
    if (!compiled?.ok) return undefined;
    const { status, stderr } = await bed.tools.judge.run(compiled.program, { input, limits: bed.limits });
    const line = status === 'RE' ? stderr.split('\n').find((text) => complaint.test(text)) : undefined;
    return line === undefined || artefact.test(line)
      ? undefined
      : excerpt(line.replace(/^==\d+==ERROR: | on address .*/g, ''), 400);
  };
}
