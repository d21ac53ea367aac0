import { blobRefOf, type Blobs } from '../../events/blobs.ts';
import type { Author, Code, Test } from '../../events/schemas/programs.ts';
import type { Language } from '../../problems/problem.ts';

export interface Case {
  input: string;
  expected?: string;
}

export async function storeCode(text: string, blobs: Blobs, language: Language = 'cpp17'): Promise<Code> {
  return { text: await blobs.put(text), language };
}

/** The id covers the answer too: another answer to the same input is another test. */
export async function storeTest(
  { input, expected }: Case,
  about: Pick<Test, 'kind' | 'label'> & { by?: Author },
  blobs: Blobs,
): Promise<Test> {
  const { kind, label, by } = about;
  const [inputRef, answer] = await Promise.all([
    blobs.put(input),
    expected === undefined || by === undefined ? undefined : blobs.put(expected).then((text) => ({ text, by })),
  ]);
  const id = blobRefOf(inputRef + (answer?.text ?? '')).slice(-10);
  return { id, kind, label, input: inputRef, size: input.length, answer };
}

export async function loadTest({ input, answer }: Test, blobs: Blobs): Promise<Case> {
  return { input: await blobs.get(input), expected: answer && (await blobs.get(answer.text)) };
}
