import { UsageError } from '../../errors.ts';
import type { GraphSpec, ItemSpec } from '../../problems/input-spec.ts';
import type { Budget, Choice, Expression, Field, Line, Node, Repeat } from '../nodes.ts';
import { compileNumber, compileValue, type Names } from './expression.ts';
import { compileField, type FieldSource, sourceOf, withIndex } from './field.ts';
import { namesIn, parseSyntax, type Syntax } from './syntax.ts';

type Sources = [name: string, source: FieldSource][];

/** Compiles items in the order of the text, since a name is known from its field to the end of its body. */
export class ItemCompiler {
  readonly fields: Field[] = [];
  readonly repeats: Repeat[] = [];
  readonly choices: Choice[] = [];
  private slots = 0;
  private readonly open: Repeat[] = [];

  items(items: ItemSpec[], names: Names, path: string): Node[] {
    return items.map((item, index) => this.item(item, names, `${path}[${index}]`));
  }

  private item(item: ItemSpec, names: Names, path: string): Node {
    if (item.oneOf) {
      const options = item.oneOf.map((option, index) => this.items(option, new Map(names), `${path}.oneOf[${index}]`));
      this.choices.push({ kind: 'choice', options });
      return this.choices.at(-1)!;
    }
    if (item.repeat !== undefined) return this.repeat(item, names, path);
    return at(path, () => {
      if (item.graph) return this.graph(item.graph, false, item, names);
      if (item.tree)
        return this.graph({ ...item.tree, edges: `(${item.tree.nodes})-1`, connected: true }, true, item, names);
      return this.line(sourcesOf(item), item, names);
    });
  }

  private repeat(item: ItemSpec, names: Names, path: string): Repeat {
    const repeat = at(path, () => {
      const repeat = this.emptyRepeat(compileNumber(item.repeat!, names));
      for (const [text, limit] of Object.entries(item.sum ?? {})) {
        parseSyntax(text);
        repeat.budgets.push({ owner: repeat, text, limit: compileNumber(limit, names) });
      }
      return repeat;
    });
    const inner =
      item.index === undefined ? withIndex(names, repeat.indexSlot) : new Map(names).set(item.index, repeat.indexSlot);
    // `prev` may ask for a name that the body defines further on, so the copies get their slots first.
    const recalled = new Set([...JSON.stringify(item.body).matchAll(/\bprev\(\s*(\w+)/g)].map((match) => match[1]!));
    const defined = item.body!.flatMap(({ ints, line }) => Object.entries(ints ?? line ?? {}));
    const copies = defined
      .filter(([name, given]) => recalled.has(name) && isInteger(sourceOf(given)))
      .map(([name]) => [name, this.slots++] as const);
    for (const [name, slot] of copies) inner.set(`prev ${name}`, slot).set(`round of ${name}`, repeat.indexSlot);
    this.open.push(repeat);
    repeat.body = this.items(item.body!, inner, `${path}.body`);
    repeat.carried = copies.map(([name, slot]) => [(inner.get(name) as Field).slot, slot]);
    this.open.pop();
    return at(path, () => {
      const unused = repeat.budgets.find((budget) => !this.fields.some((field) => isCharged(field, budget)));
      if (unused)
        throw new UsageError(`"sum" of "${unused.text}" must use a name that the body defines, and no unknown name`);
      repeat.distinct = item.distinct === true ? true : item.distinct?.map((text) => compileValue(text, inner));
      return repeat;
    });
  }

  private graph(given: GraphSpec, tree: boolean, item: ItemSpec, names: Names): Repeat {
    const { nodes, edges, from = 1, weights, ...options } = given;
    const graph = { ...options, nodes: compileNumber(nodes, names), from, tree };
    const repeat: Repeat = Object.assign(this.emptyRepeat(compileNumber(edges, names)), { graph });
    const inner = withIndex(names, repeat.indexSlot);
    const counter = inner.get(String(edges));
    if (typeof counter === 'object') counter.graph = graph;
    const vertex: FieldSource = { values: [from, from === 1 ? nodes : `(${nodes})-1`] };
    // An edge's own names would hide the u, v or w on which its bounds may depend.
    const taken = [nodes, JSON.stringify(weights ?? '')].flatMap((text) => String(text).match(/\w+/g) ?? []);
    const own = (name: string): string => (names.has(name) && taken.includes(name) ? `${name}_` : name);
    const sources: Sources = [
      [own('u'), vertex],
      [own('v'), vertex],
    ];
    if (weights !== undefined) sources.push(['w', sourceOf(weights)]);
    this.open.push(repeat);
    const edge = this.line(sources, item, inner);
    edge.fields.forEach((field, place) => (field.inEdge = place < 2 ? 'end' : 'weight'));
    repeat.body = [edge];
    this.open.pop();
    return repeat;
  }

  private emptyRepeat(count: Expression): Repeat {
    const repeat: Repeat = { kind: 'repeat', count, indexSlot: this.slots++, body: [], budgets: [], carried: [] };
    this.repeats.push(repeat);
    return repeat;
  }

  private line(sources: Sources, { where, separator = ' ' }: ItemSpec, names: Names): Line {
    const fields = sources.map(([name, source]) => this.field(name, source, names));
    const tokens = separator === ' ' && fields.length > 0 && fields.every(isOneToken) ? fields.length : undefined;
    if (where === undefined) return { kind: 'line', fields, separator, tokens };
    const condition = compileNumber(where, names);
    for (const part of conjuncts(parseSyntax(where))) {
      const test = compileNumber(where, names, part);
      fields.findLast(({ slot }) => test.slots.includes(slot))?.conditions.push(test);
      if (part.kind !== 'call' || part.name !== '<=') continue;
      const [amount, limit] = part.operands;
      const ceiling = { amount: compileNumber(where, names, amount), limit: compileNumber(where, names, limit) };
      if (ceiling.limit.slots.every((slot) => slot < fields[0]!.slot)) addCeiling(fields, ceiling);
    }
    return { kind: 'line', fields, separator, tokens, where: condition };
  }

  private field(name: string, source: FieldSource, names: Names): Field {
    if (!/^([A-Za-z_]\w*|the \w+)$/.test(name))
      throw new UsageError(`"${name}" is not a name: use letters, digits and _`);
    const field = compileField(name, source, names, this.slots);
    if (field.rules && !field.length && this.open.length === 0)
      throw new UsageError(`${name} has rules for a list, but neither a "length" nor a repeat around it`);
    field.repeat = this.open.at(-1);
    this.slots += 2;
    this.fields.push(field);
    if (!name.includes(' ')) names.set(name, field);
    for (const budget of this.open.flatMap((repeat) => repeat.budgets)) {
      const used = namesIn(parseSyntax(budget.text));
      const isKnown = (other: string): boolean => names.has(other);
      if (!used.includes(name) || !used.every(isKnown)) continue;
      const amount = compileNumber(budget.text, names);
      field.charges.push({ budget, amount });
      addCeiling(
        this.fields.filter(({ slot }) => slot > budget.owner.indexSlot),
        { amount, limit: budget },
      );
    }
    return field;
  }
}

const isInteger = ({ values, decimals, length }: FieldSource): boolean =>
  values !== undefined && decimals === undefined && length === undefined;
const isOneToken = ({ length, columns, domain }: Field): boolean =>
  !length ||
  (domain.kind === 'letter' && !columns && !domain.symbols!.includes(' ') && /^[1-9]\d*$/.test(length.low.text));
const isCharged = (field: Field, budget: Budget): boolean => field.charges.some((charge) => charge.budget === budget);

function addCeiling(fields: Field[], ceiling: Field['ceilings'][number]): void {
  if (!ceiling.amount.plain) return;
  for (const field of fields) if (ceiling.amount.slots.includes(field.slot)) field.ceilings.push(ceiling);
}

function conjuncts(syntax: Syntax): Syntax[] {
  return syntax.kind === 'call' && syntax.name === '&&' ? syntax.operands.flatMap(conjuncts) : [syntax];
}

function sourcesOf({ ints, line, array, string, permutation, parents, grid }: ItemSpec): Sources {
  if (array) return [[array.name ?? 'the array', array]];
  if (string) return [[string.name ?? 'the string', string]];
  if (grid) return [[grid.name ?? 'the grid', { ...grid, length: `(${grid.rows})*(${grid.columns})` }]];
  if (permutation) {
    const { name = 'the permutation', length, from = 1, each } = permutation;
    return [[name, { length, values: [from, from === 1 ? length : `(${length})-1`], distinct: true, each }]];
  }
  if (parents) {
    const { name = 'the parents', nodes, root } = parents;
    const length = root === undefined ? `(${nodes})-1` : nodes;
    return [[name, { length, values: [typeof root === 'number' ? root : 1, nodes], parents: { root } }]];
  }
  return Object.entries(ints ?? line ?? {}).map(([name, given]) => [name, sourceOf(given)]);
}

function at<Result>(path: string, compile: () => Result): Result {
  try {
    return compile();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}
