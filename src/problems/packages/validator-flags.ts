import { UsageError } from '../../errors.ts';
import type { TokenRules } from '../problem.ts';

/** The comparison of ICPC's default output validator: blind to case, and with no tolerance unless a flag gives one. */
export function rulesOfFlags(flags: string[]): TokenRules {
  const rules: TokenRules = { absoluteTolerance: 0, relativeTolerance: 0, ignoreCase: 'all' };
  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index]!;
    if (flag === 'case_sensitive') rules.ignoreCase = 'none';
    else if (flag === 'space_change_sensitive') rules.exactSpaces = true;
    else if (/^float_(absolute_|relative_)?tolerance$/.test(flag)) {
      const tolerance = Number(flags[++index]);
      if (!(tolerance >= 0 && tolerance < Infinity)) throw new UsageError(`the validator flag ${flag} needs a number`);
      if (!flag.includes('relative')) rules.absoluteTolerance = tolerance;
      if (!flag.includes('absolute')) rules.relativeTolerance = tolerance;
    } else throw new UsageError(`the validator flag ${flag} is unknown, and the package has no validator of its own`);
  }
  return rules;
}
