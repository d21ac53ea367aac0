import { UsageError } from '../../errors.ts';
import type { Bound } from '../../problems/input-spec.ts';
import { add, type Int, toInt } from '../integers.ts';
import { emptyScope, type Expression, type Field, Misfit, type Scope } from '../nodes.ts';
import { showValues } from '../print.ts';
import { binaryOperators, unaryOperators } from './operators.ts';
import { parseSyntax, type Syntax } from './syntax.ts';

/** What each name stands for: a field, or a slot. Keys with a space are not for the spec's writer. */
export type Names = Map<string, Field | number>;

type Evaluate<Value> = (scope: Scope) => Value;
type Term = { number: Evaluate<Int> } | { text: Evaluate<string>; of: string };

/** An index outside its list. A rule on each element holds there by default. */
export class OutsideList extends Misfit {}

export const constant = (value: Int): Expression => ({
  text: String(value),
  slots: [],
  plain: true,
  evaluate: () => value,
});

export function compileNumber(source: Bound, names: Names, syntax?: Syntax): Expression {
  return compile(String(source), syntax, names, numberOf);
}

export function compileValue(text: string, names: Names): Expression<Int | string> {
  return compile<Int | string>(text, undefined, names, (term) => ('number' in term ? term.number : term.text));
}

function compile<Value>(
  text: string,
  syntax: Syntax | undefined,
  names: Names,
  use: (term: Term) => Evaluate<Value>,
): Expression<Value> {
  try {
    const compiler = new Compiler(names);
    const evaluate = use(compiler.term(syntax ?? parseSyntax(text)));
    const slots = [...compiler.slots];
    if (slots.length > 0) return { text, slots, plain: compiler.plain, evaluate };
    const value = evaluate(emptyScope());
    return { text, slots, plain: true, evaluate: () => value };
  } catch (error) {
    if (error instanceof UsageError || error instanceof Misfit) throw new UsageError(`in "${text}": ${error.message}`);
    throw error;
  }
}

function numberOf(term: Term): Evaluate<Int> {
  if ('number' in term) return term.number;
  throw new UsageError(`${term.of} is not a number; of a list, take len(a), sum(a), min(a), max(a) or a[i]`);
}

class Compiler {
  readonly slots = new Set<number>();
  plain = true;

  constructor(private readonly names: Names) {}

  term(syntax: Syntax): Term {
    switch (syntax.kind) {
      case 'literal': {
        const { value } = syntax;
        return typeof value === 'string' ? { text: () => value, of: `'${value}'` } : { number: () => value };
      }
      case 'name': {
        const field = this.lookUp(syntax.name);
        if (typeof field === 'number') return { number: (scope) => scope.scalars[field]! };
        const { slot } = field;
        if (!field.length) return this.meaning(field, (scope) => scope.scalars[slot]!);
        this.plain = false;
        return { text: (scope) => showValues(field, scope.lists[slot]!), of: field.name };
      }
      case 'element': {
        const field = this.list({ kind: 'name', name: syntax.name });
        const index = numberOf(this.term(syntax.index));
        const outside = new OutsideList(`an index lies outside ${field.name}`);
        this.plain = false;
        return this.meaning(field, (scope) => {
          const value = scope.lists[field.slot]![Number(index(scope)) - 1];
          if (value === undefined) throw outside;
          return value;
        });
      }
      case 'call':
        return { number: this.call(syntax.name, syntax.operands) };
    }
  }

  private call(name: string, operands: Syntax[]): Evaluate<Int> {
    const first = operands[0]!;
    if (operands.length === 1 && name === 'len') {
      const { slot } = this.list(first);
      return (scope) => scope.scalars[slot]!;
    }
    if (operands.length === 1 && name === 'distinct')
      return this.summary(this.list(first), (values) => new Set(values).size);
    if (operands.length === 2 && name === 'prev') return this.previous(first, operands[1]!);
    if (operands.length === 2 && name === 'count') return this.count(first, operands[1]!);
    const operator = name === 'sum' ? add : binaryOperators.get(name);
    if (operands.length === 1 && operator) return this.fold(first, operator);
    const terms = operands.map((operand) => this.term(operand));
    if (name === '==' || name === '!=') {
      const [a, b] = terms.map((term) => ('number' in term ? term.number : term.text));
      if ('number' in terms[0]! !== 'number' in terms[1]!)
        throw new UsageError("a number is compared with text; write a letter or a word in quotes, as in s[1] != '0'");
      return (scope) => Number((a!(scope) === b!(scope)) === (name === '=='));
    }
    const numbers = terms.map(numberOf);
    const [a, b] = [numbers[0]!, numbers[1]!];
    if (name === '&&') return (scope) => Number(a(scope) !== 0 && b(scope) !== 0);
    if (name === '||') return (scope) => Number(a(scope) !== 0 || b(scope) !== 0);
    if (operator) return numbers.reduce((left, right) => (scope) => operator(left(scope), right(scope)));
    const unary = unaryOperators.get(name);
    if (unary && numbers.length === 1) return (scope) => unary(a(scope));
    throw new UsageError(
      `"${name}" is none of min(…), max(…), gcd(…), xor(…), abs(x), prime(x), len(a), sum(a), distinct(a), count(a, x), prev(x, first)`,
    );
  }

  private previous(of: Syntax, first: Syntax): Evaluate<Int> {
    const name = of.kind === 'name' ? of.name : '';
    if (!this.names.has(`prev ${name}`))
      throw new UsageError('prev needs the name of an integer in the body of a repeat around it');
    const [copy, round] = [this.lookUp(`prev ${name}`), this.lookUp(`round of ${name}`)] as [number, number];
    const initial = numberOf(this.term(first));
    this.plain = false;
    return (scope) => (scope.scalars[round] === 1 ? initial(scope) : scope.scalars[copy]!);
  }

  private count(list: Syntax, wanted: Syntax): Evaluate<Int> {
    const field = this.list(list);
    const term = this.term(wanted);
    const token = 'number' in term ? term.number : term.text;
    const tally = this.summary(field, (values) => {
      const counts = new Map<Int | undefined, number>();
      for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
      return counts;
    });
    return (scope) => tally(scope).get(field.domain.parse(String(token(scope)))) ?? 0;
  }

  private fold(list: Syntax, operator: (a: Int, b: Int) => Int): Evaluate<Int> {
    const field = this.list(list);
    const element = numberOf(this.meaning(field, (scope) => scope.scalars[0]!));
    const numberFor = (value: Int): Int => element({ scalars: [value], lists: [] });
    return this.summary(field, (values) =>
      values.length === 0 ? 0 : values.map(numberFor).reduce((a, b) => operator(a, b)),
    );
  }

  /** Remembers its last answer, since each of many queries may be bounded by max(a). */
  private summary<Result>(field: Field, summarise: (values: Int[]) => Result): Evaluate<Result> {
    this.plain = false;
    let last: { values: Int[]; length: number; result: Result } | undefined;
    return (scope) => {
      const values = scope.lists[field.slot]!;
      if (last?.values !== values || last.length !== values.length)
        last = { values, length: values.length, result: summarise(values) };
      return last.result;
    };
  }

  private meaning({ name, domain }: Field, raw: Evaluate<Int>): Term {
    if (domain.kind === 'integer') return { number: raw };
    if (domain.kind === 'real') throw new UsageError(`${name} is a real, and expressions take only integers`);
    this.plain = false;
    if (domain.kind === 'letter' || !domain.symbols!.every((word) => /^-?\d+$/.test(word)))
      return { text: (scope) => domain.show(raw(scope)), of: name };
    const numbers = domain.symbols!.map((word) => toInt(BigInt(word)));
    return { number: (scope) => numbers[Number(raw(scope))]! };
  }

  private list(syntax: Syntax): Field {
    const field = syntax.kind === 'name' ? this.lookUp(syntax.name) : undefined;
    if (typeof field === 'object' && field.length) return field;
    throw new UsageError(
      `expected the name of an array or a string${'name' in syntax ? `, not "${syntax.name}"` : ''}`,
    );
  }

  private lookUp(name: string): Field | number {
    const found = this.names.get(name);
    if (found === undefined)
      throw new UsageError(
        `unknown name "${name}"; the names known here are: ${[...this.names.keys()].filter((key) => !key.includes(' ')).join(', ') || 'none'}`,
      );
    this.slots.add(typeof found === 'number' ? found : found.slot);
    return found;
  }
}
