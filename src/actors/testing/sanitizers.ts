import type { Code } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import type { TestBed } from './test-bed.ts';

/** The sanitizers' report on an input, if they have one. */
export type Sanitizer = (input: string) => Promise<string | undefined>;

const complaint = /runtime error: |AddressSanitizer: |Assertion .* failed/;
/** A sanitized build has larger frames and needs more memory, so these say nothing of the normal one. */
const artefact = /stack-overflow|out.of.memory|allocation-size-too-big/;

/** The build starts at once, beside the caller's other work. */
export function sanitizerFor(bed: TestBed, code: Code, mostMs = 1000): Sanitizer {
  const building = code.language === 'python3' ? undefined : bed.compile(code, 'sanitized');
  // A fault in it is reported to whoever needs the build, if anyone does.
  building?.catch(() => undefined);
  // The judge multiplies this by five.
  const limits = { ...bed.limits, timeMs: Math.min(bed.limits.timeMs, mostMs) };
  return async (input) => {
    const compiled = await building;
    if (!compiled?.ok) return undefined;
    const { status, stderr } = await bed.run(compiled.program, { input, limits });
    const line = status === 'RE' ? stderr.split('\n').find((text) => complaint.test(text)) : undefined;
    return line === undefined || artefact.test(line)
      ? undefined
      : excerpt(line.replace(/^==\d+==ERROR: | on address .*/g, ''), 400);
  };
}

/**
 * Why the user's reference cannot be believed on this input. A brute force that overflows would blame a right program.
 * One that the sanitizers also stop on a sample, where it is known to be right, is believed everywhere.
 */
export async function referenceFlaw(bed: TestBed, input: string): Promise<string | undefined> {
  const { reference } = bed.ground;
  if (reference?.by !== 'given') return undefined;
  // Every wrong answer waits for this.
  const reportOn = sanitizerFor(bed, reference.code, 200);
  const report = await reportOn(input);
  if (report === undefined) return undefined;
  const onSamples = await Promise.all(bed.problem.samples.map((sample) => reportOn(sample.input)));
  return onSamples.every((other) => other === undefined) ? report : undefined;
}
