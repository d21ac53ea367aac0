// A search among small inputs. Most of them have a dull answer, such as "impossible", and take no time. So one input
// is kept for each kind of outcome, and all kinds are edited about equally often, however rare they were to begin with.
import type { Dice } from '../generate/dice.ts';
import { generateAll, novelty } from '../generate/generate.ts';
import type { Feedback, GeneratedInput } from '../generate/plan.ts';
import type { Part, Spec } from '../nodes.ts';
import { print } from '../print.ts';
import { read } from '../read.ts';
import { tidyInput, validate } from '../validate.ts';
import { dictionaryOf } from './dictionary.ts';
import { Editor } from './edits.ts';
import { variedPlans } from './styles.ts';

const mostCharacters = 1000;
/** Times below this are noise. */
const leastMs = 8;

const rank = (amount: number, stepsPerDoubling: number): number => Math.floor(stepsPerDoubling * Math.log2(1 + amount));

function kindOf({ answer = '', cpuMs }: Feedback): string {
  const [first = ''] = /^\S{0,40}/.exec(answer) ?? [];
  const size = Number.isNaN(Number(first)) ? Math.min(first.length, 12) : `#${rank(Math.abs(Number(first)), 1)}`;
  const changes = answer.slice(0, 4 * mostCharacters).match(/(.)\1*/gs)?.length ?? 0;
  return `${size} ${rank(changes, 2)} ${rank(cpuMs / leastMs, 1)}`;
}

/** The samples are the first to be edited. They keep the promises that only a validator knows. */
export function* mutants(spec: Spec, samples: string[], sources: string[], dice: Dice): Iterable<GeneratedInput> {
  const kept = new Map<string, { parts: Part[]; cpuMs: number }>();
  const keep = (kind: string, text: string, cpuMs = 0): void => {
    const parts = text.length <= mostCharacters && read(spec, text, true);
    if (Array.isArray(parts)) kept.set(kind, { parts, cpuMs });
  };
  // The quicker of two, or the slow kinds would take nearly all of the time.
  const parent = (): Part[] => {
    const [one, other] = [dice.oneOf([...kept.values()]), dice.oneOf([...kept.values()])];
    return (one.cpuMs > other.cpuMs + leastMs ? other : one).parts;
  };
  samples.forEach((text, place) => keep(`sample ${place}`, tidyInput(text)));
  const fresh = generateAll(spec, variedPlans(spec, dice, [1, 1]), dice)[Symbol.iterator]();
  const editor = new Editor(dictionaryOf(sources, samples), dice);
  const isNew = novelty();
  for (let patience = 1000; patience > 0; patience--) {
    const isFresh = kept.size === 0 || dice.below(5) === 0;
    const text = isFresh ? (fresh.next().value as GeneratedInput | undefined)?.text : print(editor.edited(parent()));
    // Where every input is long, this ends the search before many have been made.
    patience -= Math.floor((text?.length ?? 0) / mostCharacters);
    if (text === undefined || text.length > mostCharacters || !isNew(text) || validate(spec, text)) continue;
    patience = 1000;
    yield {
      text,
      label: 'mutant, small',
      size: 'small',
      report: (outcome) => keep(kindOf(outcome), text, outcome.cpuMs),
    };
  }
}
