import { Cursor, quote } from './cursor.ts';
import { addEnds, graphFault } from './graph-rules.ts';
import { add, type Int } from './integers.ts';
import { listFault, rangeFault } from './list-rules.ts';
import {
  bind,
  type Budget,
  carry,
  type Cell,
  cellsOf,
  type Choice,
  emptyScope,
  type Field,
  type Line,
  type LinePart,
  Misfit,
  type Node,
  type Part,
  type Repeat,
  type RepeatPart,
  type Scope,
  type Spec,
  valuesOf,
} from './nodes.ts';

import { Sets } from './sets.ts';

/** The input as a tree, or the reason why it is not valid. Unless `whole`, the tree may lack the rounds of repeats. */
export function read(spec: Spec, text: string, whole: boolean): Part[] | string {
  const cursor = new Cursor(text);
  try {
    const parts = new Reader(spec, cursor, whole).nodes(spec.nodes, []);
    if (cursor.left > 0) throw cursor.expected('the end of the input');
    return parts;
  } catch (error) {
    if (error instanceof Misfit) return `line ${cursor.lineNumber()}: ${error.message}`;
    throw error;
  }
}

/** What must differ between the rounds of a repeat. */
export function roundKey(distinct: NonNullable<Repeat['distinct']>, text: string, scope: Scope): string {
  return distinct === true ? text : distinct.map((key) => key.evaluate(scope)).join(' ');
}

/** The single values of a body that have rules over its rounds. */
function columnsOf(body: Node[]): Field[] {
  return body.flatMap((node) => {
    if (node.kind === 'choice') return columnsOf(node.options.flat());
    return node.kind === 'line' ? node.fields.filter(({ rules, length }) => rules && !length) : [];
  });
}

function check(fault: string | undefined): void {
  if (fault !== undefined) throw new Misfit(fault);
}

class Reader {
  private readonly scope = emptyScope();
  private readonly sets = new Sets();
  private totals = new Map<Budget, Int>();
  /** Rounds that read nothing could go on for ever. */
  private roundsLeft: number;

  constructor(
    private readonly spec: Spec,
    private readonly cursor: Cursor,
    private readonly whole: boolean,
  ) {
    this.roundsLeft = 16 * cursor.left + 1000;
  }

  nodes(nodes: Node[], parts: Part[]): Part[] {
    for (const node of nodes) {
      if (node.kind === 'choice') for (const part of this.choice(node)) parts.push(part);
      else parts.push(node.kind === 'line' ? this.line(node) : this.repeat(node));
    }
    return parts;
  }

  private choice({ options }: Choice): Part[] {
    const { cursor, totals } = this;
    const start = cursor.at;
    const starting = options.filter((option) => this.mayStart(option[0]!));
    const tokens = starting.length > 1 ? cursor.tokensInLine() : 0;
    const fitting = starting.filter(([first]) => tokens > 0 && ((first as Line).tokens ?? tokens) === tokens);
    const likely = fitting.length > 0 ? fitting : starting;
    if (likely.length === 1) return this.nodes(likely[0]!, []);
    let furthest = { at: start, misfit: undefined as Misfit | undefined };
    const { mark } = this.sets;
    for (const option of likely) {
      try {
        this.sets.undo(mark);
        cursor.at = start;
        this.totals = new Map(totals);
        return this.nodes(option, []);
      } catch (error) {
        if (!(error instanceof Misfit)) throw error;
        if (cursor.at >= furthest.at) furthest = { at: cursor.at, misfit: error };
      }
    }
    cursor.at = furthest.at;
    throw furthest.misfit ?? cursor.expected(`one of ${options.length} kinds of line`);
  }

  /** A look at the first token, which spares most options the cost of failing. */
  private mayStart(node: Node): boolean {
    const field = node.kind === 'line' ? node.fields[0] : undefined;
    if (!field || field.length) return true;
    const { at } = this.cursor;
    const value = field.domain.parse(this.cursor.token((node as Line).separator));
    this.cursor.at = at;
    return (
      value !== undefined &&
      value >= field.domain.low.evaluate(this.scope) &&
      value <= field.domain.high.evaluate(this.scope)
    );
  }

  private repeat(node: Repeat): RepeatPart {
    const { scope, cursor } = this;
    const count = node.count.evaluate(scope);
    if (count < 0) throw new Misfit(`the number of rounds, ${node.count.text}, is ${count}`);
    for (const budget of node.budgets) this.totals.set(budget, 0);
    const { graph, distinct } = node;
    const only = node.body.length === 1 ? node.body[0] : undefined;
    const columns = columnsOf(node.body);
    const rounds: Part[][] = [];
    const ends: number[] = [];
    const seen = new Set<string>();
    for (let index = 1; index <= count; index++) {
      if (this.roundsLeft-- < 0) throw cursor.expected(`${count} rounds`);
      const start = cursor.at;
      scope.scalars[node.indexSlot] = index;
      if (node === this.spec.cases) this.sets.clear();
      const round = only?.kind === 'line' ? [this.line(only)] : this.nodes(node.body, []);
      const key = distinct && roundKey(distinct, cursor.text.slice(start, cursor.at), scope);
      if (key !== undefined && seen.size === seen.add(key).size) {
        cursor.at = start;
        throw new Misfit(`${quote(key.trim())} occurs twice`);
      }
      carry(scope, node);
      if (graph) addEnds(ends, round, graph.from);
      if (this.whole || columns.length > 0) rounds.push(round);
    }
    let fault = graph && graphFault(graph, Number(graph.nodes.evaluate(scope)), ends);
    for (const field of columns)
      fault ??= listFault({ field, values: valuesOf(cellsOf([{ node, rounds }]), field) }, scope);
    if (fault === undefined) return { node, rounds };
    cursor.at--;
    throw new Misfit(`in the lines that end here, ${fault}`);
  }

  private line(node: Line): LinePart {
    const { cursor, scope } = this;
    const start = cursor.at;
    const cells = node.fields.map((field): Cell => {
      const cell = field.length
        ? this.list(field, node, cursor.at > start)
        : this.scalar(field, node, cursor.at > start);
      bind(scope, cell);
      if (field.length) check(listFault(cell, scope));
      check(this.sets.apply(cell));
      for (const { budget, amount } of field.charges) {
        const sum = add(this.totals.get(budget)!, amount.evaluate(scope));
        const limit = budget.limit.evaluate(scope);
        if (sum > limit) throw new Misfit(`the sum of ${budget.text} reaches ${sum}, above ${limit}`);
        this.totals.set(budget, sum);
      }
      return cell;
    });
    if (node.where?.evaluate(scope) === 0) throw new Misfit(`"${node.where.text}" does not hold`);
    // An empty grid has no line, and an empty line at the very end is lost when a sample is copied.
    const isAbsent = cursor.at === start && (cursor.left === 0 || cells[0]?.field.columns);
    if (!isAbsent && !cursor.skip('\n')) throw cursor.expected('a line break');
    return { node, cells };
  }

  private scalar(field: Field, { separator }: Line, follows: boolean): Cell {
    const { cursor, scope } = this;
    if (follows && !cursor.skip(separator)) throw cursor.expected(field.name);
    const { low, high } = field.domain;
    return {
      field,
      values: [this.value(field, -1, cursor.token(separator), low.evaluate(scope), high.evaluate(scope))],
    };
  }

  private list(field: Field, line: Line, follows: boolean): Cell {
    const { cursor, scope } = this;
    const length = field.length!;
    const most = length.high.evaluate(scope);
    const values: Int[] = [];
    if (field.columns) {
      const width = Number(field.columns.evaluate(scope));
      while (values.length < most) {
        const before = values.length;
        if (before > 0 && !cursor.skip('\n')) throw cursor.expected('a line break');
        this.row(field, line, Infinity, values);
        if (values.length - before !== width || width === 0)
          throw new Misfit(`a row of ${field.name} has length ${values.length - before}, not ${width}`);
      }
      return { field, values, width };
    }
    if (most > 0 && !cursor.atLineEnd) {
      if (follows && !cursor.skip(line.separator)) throw cursor.expected(field.name);
      this.row(field, line, field === line.fields.at(-1) ? Infinity : most, values);
      if (values.length === 0) throw cursor.expected(field.name);
    }
    check(rangeFault(`the length of ${field.name}`, values.length, length, scope));
    return { field, values };
  }

  private row(field: Field, line: Line, most: Int, values: Int[]): void {
    const { cursor, scope } = this;
    const { domain, indexSlot, varies } = field;
    let [low, high]: [Int, Int] = [0, 0];
    const push = (token: string): void => {
      if (varies || values.length === 0 || low === high) {
        scope.scalars[indexSlot] = values.length + 1;
        low = domain.low.evaluate(scope);
        high = domain.high.evaluate(scope);
      }
      values.push(this.value(field, values.length, token, low, high));
    };
    if (domain.codes) {
      const { toValue } = domain.codes;
      const word = cursor.token(toValue[32] === -1 ? line.separator : '\n');
      for (let at = 0; at < word.length; at++) {
        const value = toValue[word.charCodeAt(at)] ?? -1;
        if (value >= 0) values.push(value);
        // This names the fault.
        else push(String.fromCodePoint(word.codePointAt(at)!));
      }
      return;
    }
    do push(cursor.token());
    while (values.length < most && cursor.skip(' '));
  }

  private value({ name, domain }: Field, index: number, token: string, low: Int, high: Int): Int {
    const value = domain.parse(token);
    if (value !== undefined && value >= low && value <= high) return value;
    const what = index < 0 ? name : `element ${index + 1} of ${name}`;
    if (token === '') throw this.cursor.expected(what);
    if (value !== undefined)
      throw new Misfit(`${what} is ${token}, outside [${domain.show(low)}, ${domain.show(high)}]`);
    const wanted = domain.symbols
      ? `one of ${quote(domain.symbols.join(domain.kind === 'letter' ? '' : ' '))}`
      : `${domain.kind === 'real' ? 'a real' : 'an integer'} written like ${domain.show(high)}`;
    throw new Misfit(`${what} is ${quote(token)}, not ${wanted}`);
  }
}
