import { blobRefOf, type Blobs } from '../../events/blobs.ts';
import type { Author, Code, Test } from '../../events/schemas/programs.ts';
import type { Language, Source } from '../../problems/problem.ts';

export interface Case {
  input: string;
  expected?: string;
}

export async function storeCode(text: string, blobs: Blobs, language: Language = 'cpp17'): Promise<Code> {
  return { text: await blobs.put(text), language };
}

export async function storeSource({ text, language, files }: Source, blobs: Blobs): Promise<Code> {
  return { ...(await storeCode(text, blobs, language)), files: files && (await blobs.put(JSON.stringify(files))) };
}

export async function loadSource({ text, language, files }: Code, blobs: Blobs): Promise<Source> {
  const source = { language, text: await blobs.get(text) };
  return files ? { ...source, files: JSON.parse(await blobs.get(files)) as Source['files'] } : source;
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
