import { UsageError } from '../../errors.ts';
import { type Int, toInt } from '../integers.ts';

export type Syntax =
  | { kind: 'literal'; value: Int | string }
  | { kind: 'name'; name: string }
  | { kind: 'element'; name: string; index: Syntax }
  | { kind: 'call'; name: string; operands: Syntax[] };

const tokenPattern =
  /\d+\.\d+\s*\*\s*10\^\d+|\d+(?:\.\d+)?(?:e\d+)?|[A-Za-z_]\w*|'[^']*'|"[^"]*"|[<>=!]=|&&|\|\||\*\*|\S/g;
const spellings = new Map(
  Object.entries({
    '≤': '<=',
    '≥': '>=',
    '≠': '!=',
    '=': '==',
    '·': '*',
    '⋅': '*',
    '×': '*',
    '−': '-',
    '**': '^',
    and: '&&',
    or: '||',
  }),
);
const comparisons = ['<', '<=', '>', '>=', '==', '!='];
const levels = [['||'], ['&&'], comparisons, ['+', '-'], ['*', '/', '%']];
const maxNesting = 50;

const call = (name: string, ...operands: Syntax[]): Syntax => ({ kind: 'call', name, operands });

export function parseSyntax(text: string): Syntax {
  const tokens = (text.match(tokenPattern) ?? []).map((token) => spellings.get(token) ?? token);
  let at = 0;
  let nesting = 0;
  const fail = (wanted: string): never => {
    throw new UsageError(`expected ${wanted}, found ${at < tokens.length ? `"${tokens[at]}"` : 'the end'}`);
  };
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const closed = <Inner>(inner: Inner, token: string): Inner => (take(token) ? inner : fail(`"${token}"`));

  function binary(level: number): Syntax {
    const operators = levels[level];
    if (operators === undefined) return unary();
    let left = binary(level + 1);
    let middle: Syntax | undefined;
    while (operators.includes(tokens[at]!)) {
      const operator = tokens[at++]!;
      const right = binary(level + 1);
      // `1 <= l <= r` means what it does in a statement.
      left = middle ? call('&&', left, call(operator, middle, right)) : call(operator, left, right);
      if (operators === comparisons) middle = right;
      if (middle && operators.includes(tokens[at]!) && holdsComparison(middle))
        throw new UsageError('a chain of comparisons cannot pass through another comparison');
    }
    return left;
  }

  function unary(): Syntax {
    if (++nesting > maxNesting) throw new UsageError(`it is nested more than ${maxNesting} deep`);
    const zero: Syntax = { kind: 'literal', value: 0 };
    let result = take('-') ? call('-', zero, unary()) : take('!') ? call('==', zero, unary()) : atom();
    if (take('^')) result = call('^', result, unary());
    nesting--;
    return result;
  }

  function atom(): Syntax {
    if (take('(')) return closed(binary(0), ')');
    const token = tokens[at] ?? '';
    if (!/^(\w|['"].)/s.test(token)) return fail('a number or a name');
    at++;
    if (/^\d/.test(token)) return { kind: 'literal', value: integerOf(token) };
    if (/^['"]/.test(token)) return { kind: 'literal', value: token.slice(1, -1) };
    if (take('[')) return closed({ kind: 'element', name: token, index: binary(0) }, ']');
    if (!take('(')) return { kind: 'name', name: token };
    const operands = [binary(0)];
    while (take(',')) operands.push(binary(0));
    return closed(call(token, ...operands), ')');
  }

  const syntax = binary(0);
  return at < tokens.length ? fail('an operator (a product needs "*")') : syntax;
}

const operandsOf = (syntax: Syntax): Syntax[] =>
  syntax.kind === 'call' ? syntax.operands : syntax.kind === 'element' ? [syntax.index] : [];

function holdsComparison(syntax: Syntax): boolean {
  return (syntax.kind === 'call' && comparisons.includes(syntax.name)) || operandsOf(syntax).some(holdsComparison);
}

export function namesIn(syntax: Syntax): string[] {
  const own = syntax.kind === 'name' || syntax.kind === 'element' ? [syntax.name] : [];
  return [...own, ...operandsOf(syntax).flatMap(namesIn)];
}

/** Reads 200000, 2e5 and 2.5*10^5. */
function integerOf(token: string): Int {
  const [mantissa = '', exponent = '0'] = token.split(/e|\s*\*\s*10\^/);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const zeros = Number(exponent) - fraction.length;
  if (zeros < 0) throw new UsageError(`${token} is not an integer; a field of reals needs "decimals"`);
  if (zeros > 1000) throw new UsageError(`${token} is too large`);
  return toInt(BigInt(whole + fraction + '0'.repeat(zeros)));
}
