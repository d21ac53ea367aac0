import { type GeneratedInput, maximalInputs, suiteInputs } from '../../inputs/suite.ts';
import { takeBatch } from '../testing/batches.ts';
import type { TestBed } from '../testing/test-bed.ts';

/** The output of the Oracle's own generator for the seeds from `first` on. Runs that fail give nothing. */
export async function generated(
  bed: TestBed,
  size: GeneratedInput['size'],
  first: number,
  count: number,
): Promise<GeneratedInput[]> {
  if (!bed.ground.generator) return [];
  const generator = await bed.program(bed.ground.generator, 'jury');
  const texts = await Promise.all(
    Array.from({ length: count }, (_, index) => bed.generate(generator, [size, String(first + index)])),
  );
  return texts.flatMap((text) => (text === undefined ? [] : [{ text, size, label: `generated, ${size}` }]));
}

/** Batches of inputs for a suite, from the spec and the generator in turn. They may repeat, and may be invalid. */
export async function* candidateInputs(bed: TestBed, seed: number): AsyncGenerator<GeneratedInput[]> {
  const fromSpec = (bed.spec ? suiteInputs(bed.spec, seed) : [])[Symbol.iterator]();
  for (let turn = 0; ; turn++) {
    const own = await generated(bed, turn % 2 === 0 ? 'tiny' : 'small', 1 + 4 * turn, 4);
    const batch = [...takeBatch(fromSpec, ({ text }) => text.length, 4), ...own];
    if (batch.length === 0 && !bed.ground.generator) return;
    yield batch;
  }
}

/** The first few valid maximal inputs. The generator's come first: it knows the conditions that the spec does not. */
export async function validMaximalInputs(bed: TestBed, seed: number, count: number): Promise<GeneratedInput[]> {
  const valid: GeneratedInput[] = [];
  for (const source of [await generated(bed, 'max', 1, count), bed.spec ? maximalInputs(bed.spec, seed) : []]) {
    for (const input of source) {
      if (!valid.some(({ text }) => text === input.text) && (await bed.invalidity(input.text)) === undefined)
        valid.push(input);
      if (valid.length === count) return valid;
    }
  }
  return valid;
}
