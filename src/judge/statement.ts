import type { PublicProblem, TokenRules } from '../problems/problem.ts';

const minus = String.raw`\s*[-−–]\s*`;
const tolerance = new RegExp(
  String.raw`(?<![\d.])(?:(?:(\d(?:\.\d+)?)\s*(?:\\cdot|\\times|[*×·⋅])\s*)?10\s*(?:\^|\*\*|<sup>)?[\s{(]*${minus}(\d{1,2})(?!\d)|(\d(?:\.\d+)?)e${minus}(\d{1,2})|(0\.0*[15])(?!\d))`,
  'gi',
);
const errorWords =
  /\b(?:errors?|precision|accura(?:cy|te)|tolerance|differs?|difference|absolute(?:ly)?|relative(?:ly)?)\b/gi;
const answerWords = /\b(?:errors?|precision|accura|tolerance|answer|correct|accepted|output)/i;
const superscripts = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻';

/** The error that a statement allows in real answers, if it names one. */
export function statedTolerance(statement: string): TokenRules {
  const text = statement.replaceAll(/[⁰¹²³⁴-⁹⁻]/g, (sign) => '0123456789-'.charAt(superscripts.indexOf(sign)));
  const candidates = text.split(/\.\s+(?=[A-Z])|\n\s*\n/).filter((sentence) => answerWords.test(sentence));
  // A sentence that speaks of an absolute or relative error is surer than one that mentions precision.
  const isSure = (sentence: string): number =>
    Number(/\b(absolute|relative)/i.test(sentence) && /\berror/i.test(sentence));
  for (const sentence of candidates.toSorted((a, b) => isSure(b) - isSure(a))) {
    const from = sentence.search(errorWords);
    if (from < 0) continue;
    const matches = [...sentence.matchAll(tolerance)];
    const match = matches.find(({ index }) => index > from) ?? matches.at(-1);
    if (!match) continue;
    const value = Number(match[5] ?? `${match[1] ?? match[3] ?? 1}e-${match[2] ?? match[4]}`);
    if (value <= 0 || value >= 1) continue;
    const onlyAbsolute = /\babsolute/i.test(sentence) && !/\brelative/i.test(sentence);
    return onlyAbsolute ? { absoluteTolerance: value } : { absoluteTolerance: value, relativeTolerance: value };
  }
  return {};
}

/** The problem's own rules, with the statement's tolerance if they have none. */
export function tokenRulesOf({
  statement,
  tokenRules = {},
}: Pick<PublicProblem, 'statement' | 'tokenRules'>): TokenRules {
  const hasTolerance = tokenRules.absoluteTolerance !== undefined || tokenRules.relativeTolerance !== undefined;
  return hasTolerance ? tokenRules : { ...tokenRules, ...statedTolerance(statement) };
}

const severalAnswers = [
  /\b(?:multiple|several|many|more than one|various)\b[^.]{0,120}\b(?:print|output|find|return|choose|give)\s+any\b(?!\s+case)/i,
  /\b(?:print|output|return)\s+any\b(?!\s+(?:letter|case|extra|spaces?|leading))/i,
  /\bany\s+(?:of them|one of them|such|valid|correct|suitable|optimal)\b[^.]{0,60}\b(?:accepted|will do|is fine|allowed|considered correct)/i,
  /\b(?:print|output)\b[^.]{0,100}\bin\s+(?:any|arbitrary)\s+order\b/i,
];

/** Whether the statement's words say that more than one output is right. */
export function allowsSeveralAnswers(statement: string): boolean {
  return severalAnswers.some((pattern) => pattern.test(statement));
}

/** By the problem's format where that tells, and else by its statement. */
export function seemsToHaveSeveralAnswers({ needsChecker, statement }: PublicProblem): boolean {
  return needsChecker ?? allowsSeveralAnswers(statement);
}
