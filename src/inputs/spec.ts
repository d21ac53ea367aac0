import { toDotPath } from 'zod/v4/core';
import { UsageError } from '../errors.ts';
import { InputSpec } from '../problems/input-spec.ts';
import { ItemCompiler } from './compile/items.ts';
import type { Field, Node, Repeat, Spec } from './nodes.ts';

export type { Spec };

/** Checks a spec and resolves its names. Throws a UsageError that says where it is wrong. */
export function compileSpec(spec: InputSpec): Spec {
  const parsed = InputSpec.safeParse(spec);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${toDotPath(['inputSpec', ...path])}: ${message}`);
    throw new UsageError(faults.join('\n'));
  }
  const compiler = new ItemCompiler();
  const nodes = compiler.items(parsed.data, new Map(), 'inputSpec');
  const { fields, repeats, choices } = compiler;
  const filled = fields.flatMap(({ set }) => (set?.use === 'addsTo' ? [set.name] : []));
  const unfilled = fields.find(({ set }) => set && !filled.includes(set.name));
  if (unfilled) throw new UsageError(`inputSpec: no field has "addsTo": "${unfilled.set!.name}"`);
  const amounts = [
    ...repeats.flatMap(({ count, graph }) => (graph ? [count, graph.nodes] : [count])),
    ...fields.flatMap(({ length }) => (length ? [length.low, length.high] : [])),
  ];
  const sizes = new Set(amounts.flatMap(({ slots }) => slots));
  for (const field of fields)
    if (sizes.has(field.slot) && !field.length && field.domain.kind === 'integer')
      field.role = field.graph ? 'edges' : 'length';
  const cases = casesOf(nodes, fields);
  if (cases) fields[0]!.role = 'cases';
  return { nodes, fields, repeats, choices, cases };
}

/** A count and that many plain lines may as well be the points of one case; then only the count's name tells. */
function casesOf(nodes: Node[], [count, ...others]: Field[]): Repeat | undefined {
  const [head, repeat] = nodes;
  if (nodes.length !== 2 || head?.kind !== 'line' || head.fields.length !== 1 || repeat?.kind !== 'repeat')
    return undefined;
  if (count?.role !== 'length' || repeat.count.text !== count.name) return undefined;
  const looksLikeCases = repeat.body.length > 1 && others.some(({ role }) => role !== undefined);
  return looksLikeCases || /^(t|tc|tests?|(test_?)?cases)$/i.test(count.name) ? repeat : undefined;
}
