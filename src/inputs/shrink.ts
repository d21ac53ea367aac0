import { novelty } from './generate/generate.ts';
import type { Spec } from './nodes.ts';
import { read } from './read.ts';
import { SpecShrinker } from './shrink/by-spec.ts';
import { shrinkText } from './shrink/by-text.ts';
import type { Stopper } from './shrink/search.ts';

/**
 * A smaller input on which `stillFails` holds: fewer cases, then shorter lists, then smaller values. With a spec,
 * `stillFails` sees only valid inputs, and an invalid `text` is returned as it is. Without one, it must validate them.
 */
export async function shrink(
  spec: Spec | undefined,
  text: string,
  stillFails: (text: string) => Promise<boolean>,
  stopper: Stopper,
): Promise<string> {
  let smallest = text;
  const isNew = novelty();
  isNew(text);
  const accept = async (candidate: string, isValid = (): boolean => true): Promise<boolean> => {
    if (stopper.shouldStop() || !isNew(candidate) || !isValid() || !(await stillFails(candidate))) return false;
    smallest = candidate;
    return true;
  };
  if (!spec) await shrinkText(text, accept, stopper);
  else {
    const parts = read(spec, text, true);
    if (typeof parts !== 'string') await new SpecShrinker(spec, parts, accept, stopper).run();
  }
  return smallest;
}
