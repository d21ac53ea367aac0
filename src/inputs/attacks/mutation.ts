import type { Dice } from '../generate/dice.ts';
import { generateAll, novelty } from '../generate/generate.ts';
import type { GeneratedInput } from '../generate/plan.ts';
import type { Spec } from '../nodes.ts';
import { print } from '../print.ts';
import { validate } from '../validate.ts';
import type { Dictionary } from './dictionary.ts';
import { Editor } from './edits.ts';
import { costOf, mostCharacters, type Pool } from './pool.ts';
import { variedPlans } from './styles.ts';

/** What an input costs besides the time of the two programs. */
const overheadMs = 3;

/** Edits of the pool's inputs. Where one of them is slow, half of the time goes to making it slower, and less the longer that fails. */
export function* mutants(spec: Spec, pool: Pool, dictionary: Dictionary, dice: Dice): Iterable<GeneratedInput> {
  const fresh = generateAll(spec, variedPlans(spec, dice, [1, 1]), dice)[Symbol.iterator]();
  const editor = new Editor(dictionary, dice);
  const isNew = novelty();
  let [climbingLeadMs, setbacks] = [0, 0];
  for (let patience = 1000; patience > 0; patience--) {
    // The slowest input may have no new neighbour left.
    const slowest = climbingLeadMs <= 0 && patience > 900 ? pool.slowest : undefined;
    const parent = slowest ?? (dice.below(5) === 0 ? undefined : pool.draw(dice));
    const child = parent && (slowest && dice.below(3) > 0 ? editor.pushed(parent) : editor.edited(parent));
    const text = child ? print(child) : (fresh.next().value as GeneratedInput | undefined)?.text;
    // Where every input is long, this ends the search before many have been made.
    patience -= Math.floor((text?.length ?? 0) / mostCharacters);
    if (text === undefined || text.length > mostCharacters || !isNew(text) || validate(spec, text)) continue;
    patience = 1000;
    yield {
      text,
      label: 'mutant, small',
      size: 'small',
      report: (outcome) => {
        pool.keep(text, outcome);
        if (slowest) setbacks = pool.slowest === slowest ? setbacks + 1 : setbacks >> 1;
        climbingLeadMs += (costOf(outcome) + overheadMs) * (slowest ? 1 + (setbacks / 20) ** 2 : -1);
      },
    };
  }
}
