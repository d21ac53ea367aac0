import { excerpt } from '../../excerpt.ts';
import { nearValidInputs, spoiledAnswers } from '../../inputs/spoil.ts';
import { tidyInput } from '../../inputs/validate.ts';
import type { Case } from '../testing/stored-tests.ts';
import type { TestBed } from '../testing/test-bed.ts';

// Each check gives what is wrong, in words for the model that wrote the program, or nothing.

const quoted = (text: string): string => JSON.stringify(excerpt(text, 300));

export interface Flaw {
  ending: 'crashed' | 'failed-self-check';
  reason: string;
}

/** A brute force may find some samples too large, but it must reproduce those that it finishes. */
export async function referenceFlaw(bed: TestBed): Promise<Flaw | undefined> {
  const flaws = await Promise.all(
    bed.problem.samples.map(async ({ input, output }, index): Promise<Flaw | undefined> => {
      const answer = await bed.answer(input, 3);
      if (answer.text === undefined) {
        return answer.trouble === 'crashed'
          ? { ending: 'crashed', reason: `It crashes on sample ${index + 1}: ${answer.detail}` }
          : undefined;
      }
      const { accepted, message } = await bed.compare(input, answer.text, output);
      if (accepted) return undefined;
      return {
        ending: 'failed-self-check',
        reason: `On sample ${index + 1} it prints ${quoted(answer.text)}, which is refused: ${message}`,
      };
    }),
  );
  return flaws.find((flaw) => flaw !== undefined);
}

export async function validatorFlaw(bed: TestBed, seed: number): Promise<string | undefined> {
  if (!bed.ground.validator) return undefined;
  const inputs = bed.problem.samples.map(({ input }) => tidyInput(input));
  for (const [index, input] of inputs.entries()) {
    const refusal = await bed.validatorRefusal(input);
    if (refusal !== undefined) return `The validator rejects sample ${index + 1}: ${refusal}`;
  }
  const spoiled = inputs.slice(0, 2).flatMap((input) => nearValidInputs(input, seed));
  const refusals = await Promise.all(spoiled.map((input) => bed.invalidity(input)));
  const accepted = spoiled.find((_, index) => refusals[index] === undefined);
  return accepted === undefined ? undefined : `The validator accepts the invalid input ${quoted(accepted)}.`;
}

/** Any one may be another right answer, but hardly this many in a row. */
const nearMissesToConvict = 20;

/** Whether a spoiled output keeps the answer's shape and size, so that only its values can give it away. */
function isNearMiss(text: string, expected: string): boolean {
  return text.trim().split(/\s+/).length === expected.trim().split(/\s+/).length && text.length <= expected.length + 1;
}

/** A checker must accept the expected outputs, reject those that are surely wrong, and look at more than their shape. */
export async function checkerFlaw(bed: TestBed, cases: Required<Case>[], seed: number): Promise<string | undefined> {
  if (!bed.ground.checker) return undefined;
  const altered: boolean[] = [];
  for (const { input, expected } of cases) {
    const { accepted, message } = await bed.compare(input, expected, expected);
    if (!accepted)
      return `On the input ${quoted(input)} the checker refuses the expected output ${quoted(expected)}: ${message}`;
    for (const { text, surelyWrong } of spoiledAnswers(expected, seed)) {
      const { accepted: isFooled } = await bed.compare(input, text, expected);
      if (surelyWrong && isFooled)
        return `On the input ${quoted(input)} the checker accepts the wrong output ${quoted(text)}.`;
      if (isNearMiss(text, expected)) altered.push(isFooled);
    }
  }
  return altered.length >= nearMissesToConvict && altered.every(Boolean)
    ? `The checker accepts all of ${altered.length} outputs with altered values.`
    : undefined;
}
