import { UsageError } from '../../errors.ts';
import type { Bound, FieldSpec, GridSpec, Range } from '../../problems/input-spec.ts';
import type { Int } from '../integers.ts';
import type { Field, ListRules } from '../nodes.ts';
import { compileDomain, compileInterval } from './domain.ts';
import { compileNumber, type Names } from './expression.ts';

/** What any item may say of a field. */
export type FieldSource = FieldSpec &
  Partial<Pick<GridSpec, 'columns' | 'symmetric' | 'diagonal'>> &
  Pick<ListRules, 'parents'>;

export const sourceOf = (given: Range | FieldSpec): FieldSource =>
  typeof given === 'object' && !Array.isArray(given) ? given : { values: given };

/** The names with `i` as a counter, unless the spec has a field of that name. */
export function withIndex(names: Names, slot: number): Names {
  const inner = new Map(names);
  return typeof names.get('i') === 'object' ? inner : inner.set('i', slot);
}

/** The field takes two slots: `slot` and the next. */
export function compileField(name: string, source: FieldSource, names: Names, slot: number): Field {
  const indexSlot = slot + 1;
  const inner = source.length === undefined ? new Map(names) : withIndex(names, indexSlot);
  const domain = compileDomain(source, inner);
  const field: Field = {
    name,
    slot,
    indexSlot,
    domain,
    varies: [...domain.low.slots, ...domain.high.slots].includes(indexSlot),
    length: source.length === undefined ? undefined : compileInterval(source.length, names),
    columns: source.columns === undefined ? undefined : compileNumber(source.columns, names),
    charges: [],
    ceilings: [],
    conditions: [],
  };
  const valueOf = (token: Bound): Int => {
    const value = field.domain.parse(String(token));
    if (value === undefined) throw new UsageError(`"${token}" is not a value that ${name} can hold`);
    return value;
  };
  if (source.sum && field.domain.kind !== 'integer') throw new UsageError('"sum" needs integer "values"');
  if (source.balanced && (field.domain.symbols?.length ?? 0) < 2)
    throw new UsageError(
      '"balanced" needs an alphabet that starts with the opening and the closing character, such as "()"',
    );
  if (source.each !== undefined && !field.length)
    throw new UsageError('"each" needs a "length"; for one value, use "where"');
  if (source.except !== undefined && !source.distinct) throw new UsageError('"except" needs "distinct"');
  const use = (['addsTo', 'takesFrom', 'memberOf'] as const).find((key) => source[key] !== undefined);
  if (use) field.set = { name: source[use]!, use };
  if (use && field.domain.kind !== 'integer') throw new UsageError(`"${use}" needs integer "values"`);
  const rules: ListRules = {
    distinct: source.distinct,
    order: source.order,
    balanced: source.balanced,
    symmetric: source.symmetric,
    except: source.except === undefined ? undefined : valueOf(source.except),
    parents: source.parents,
    diagonal: source.diagonal === undefined ? undefined : valueOf(source.diagonal),
    sum: source.sum && compileInterval(source.sum, names),
    counts:
      source.counts &&
      Object.entries(source.counts).map(([token, range]) => ({
        value: valueOf(token),
        ...compileInterval(range, names),
      })),
    each: source.each === undefined ? undefined : compileNumber(source.each, inner.set(name, field)),
  };
  if (Object.values(rules).some((rule) => rule !== undefined && rule !== false)) field.rules = rules;
  return field;
}
