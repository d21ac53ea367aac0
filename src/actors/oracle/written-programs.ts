import type { Code } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import type { Tools } from '../job.ts';
import { storeCode } from '../testing/stored-tests.ts';

/** Stores a program of the Oracle's. One that does not compile sends the reply back, with the compiler's message. */
export async function acceptProgram(
  name: string,
  text: string,
  build: 'contest' | 'jury',
  { blobs, judge }: Tools,
): Promise<Code> {
  const compiled = await judge.compile({ language: 'cpp17', text }, build);
  if (!compiled.ok) throw new MalformedReply(`The ${name} does not compile:\n${excerpt(compiled.log, 2000)}`);
  return storeCode(text, blobs);
}
