import * as z from 'zod';

/** A number, or an expression of earlier names. */
export type Bound = number | string;
/** One exact value, or the least and the greatest. */
export type Range = Bound | [Bound, Bound];

const orders = ['increasing', 'non-decreasing', 'decreasing', 'non-increasing'] as const;
export type Order = (typeof orders)[number];

/** One value or, with a length, a list of them. */
export interface FieldSpec {
  values?: Range;
  oneOf?: Bound[];
  alphabet?: string;
  decimals?: number;
  digits?: number;
  length?: Range;
  distinct?: boolean;
  order?: Order;
  sum?: [Bound, Bound];
  counts?: Record<string, Range>;
  each?: string;
  balanced?: boolean | 'prefixes';
  except?: Bound;
  addsTo?: string;
  takesFrom?: string;
  memberOf?: string;
}

export interface GridSpec extends Omit<FieldSpec, 'length'> {
  name?: string;
  rows: Bound;
  columns: Bound;
  symmetric?: boolean;
  diagonal?: Bound;
}

export interface TreeSpec {
  nodes: Bound;
  from?: 0 | 1;
  weights?: Range | FieldSpec;
  directed?: boolean;
}

export interface GraphSpec extends TreeSpec {
  edges: Bound;
  connected?: boolean;
  acyclic?: boolean;
  loops?: boolean;
  multi?: boolean;
}

export interface ItemSpec {
  ints?: Record<string, Range | FieldSpec>;
  line?: Record<string, Range | FieldSpec>;
  separator?: string;
  array?: FieldSpec & { name?: string };
  string?: FieldSpec & { name?: string };
  permutation?: { name?: string; length: Bound; from?: 0 | 1; each?: string };
  parents?: { name?: string; nodes: Bound; root?: number | 'self' };
  grid?: GridSpec;
  tree?: TreeSpec;
  graph?: GraphSpec;
  blank?: true;
  where?: string;
  repeat?: Bound;
  index?: string;
  sum?: Record<string, Bound>;
  distinct?: true | string[];
  body?: ItemSpec[];
  oneOf?: ItemSpec[][];
}

export type InputSpec = ItemSpec[];

const limits = { values: 5000, depth: 32, characters: 1000 };

/** Built on first use, since most commands never meet a spec. */
export const InputSpec: z.ZodType<InputSpec> = z.lazy(() =>
  z
    .unknown()
    .refine(isWithinLimits, {
      error: `An input spec may hold ${limits.values} values, nested ${limits.depth} deep, of ${limits.characters} characters each`,
    })
    .pipe(itemsSchema()),
);

function isWithinLimits(spec: unknown): boolean {
  let left = limits.values;
  const fits = (value: unknown, depth: number): boolean => {
    if (--left < 0 || depth > limits.depth) return false;
    if (typeof value === 'string') return value.length <= limits.characters;
    if (typeof value !== 'object' || value === null) return true;
    return Object.entries(value).every(([key, inner]) => key.length <= limits.characters && fits(inner, depth + 1));
  };
  return fits(spec, 0);
}

const lineKinds = ['ints', 'line', 'array', 'string', 'permutation', 'parents', 'grid', 'tree', 'graph'] as const;
const kinds = [...lineKinds, 'blank', 'repeat', 'oneOf'] as const;
const companions: Partial<Record<keyof ItemSpec, readonly string[]>> = {
  where: lineKinds,
  separator: ['ints', 'line'],
  body: ['repeat'],
  index: ['repeat'],
  sum: ['repeat'],
  distinct: ['repeat'],
};

function faultOfItem(item: ItemSpec): string | undefined {
  const [kind, other] = kinds.filter((key) => item[key] !== undefined);
  if (kind === undefined) return `An item needs one of the keys ${kinds.join(', ')}`;
  if (other !== undefined) return `"${kind}" and "${other}" must be two items of the list`;
  if (kind === 'repeat' && item.body === undefined) return '"repeat" needs a "body": the list of items to repeat';
  const stray = Object.entries(companions).find(([key, owners]) => key in item && !owners.includes(kind));
  return stray && `"${stray[0]}" cannot stand beside "${kind}", only beside ${stray[1].join(', ')}`;
}

/** An object that answers an unknown key with the known ones. */
function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unknown key "${issue.keys.join('", "')}". The keys here are ${Object.keys(shape).join(', ')}`
        : undefined,
  });
}

/** Of a union's complaints, those of the branch that the value's shape shows to be meant. */
function complaintOf(branch: (input: unknown) => number): z.core.$ZodErrorMap<z.core.$ZodIssueInvalidUnion> {
  return (issue) =>
    issue.errors[branch(issue.input)]?.map(({ path, message }) => [...path.map(String), message].join(': ')).join('; ');
}

function itemsSchema(): z.ZodType<InputSpec> {
  const exact = z.number().refine((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER, {
    error: 'A bare number beyond 2^53 loses digits: write it as an expression in quotes, such as "10^18"',
  });
  const bound = z.union([exact, z.string()], {
    error: 'Expected a number, or an expression such as "2*10^5" or "n-1"',
  });
  const pair = z.tuple([bound, bound], {
    error: 'Expected [least, greatest]; put an expression with a comma in quotes, as in [1, "min(n, 100)"]',
  });
  const range = z.union([bound, pair], { error: complaintOf((input) => Number(Array.isArray(input))) });
  const name = z.string().optional();
  const flag = z.boolean().optional();
  const from = z.literal([0, 1]).optional();
  const content = {
    values: range.optional(),
    oneOf: z.array(bound).min(1).optional(),
    alphabet: z.string({ error: 'Expected characters in quotes, such as "01" or "a-z"' }).min(1).optional(),
    decimals: z.int().min(1).max(30).optional(),
    digits: z.int().min(1).max(30).optional(),
    distinct: flag,
    order: z.enum(orders).optional(),
    sum: pair.optional(),
    counts: z.record(z.string(), range).optional(),
    each: z.string().optional(),
    balanced: z.literal([true, false, 'prefixes']).optional(),
    except: bound.optional(),
    addsTo: name,
    takesFrom: name,
    memberOf: name,
  };
  const field = z.union([range, keys({ ...content, length: range.optional() })], {
    error: complaintOf((input) => Number(typeof input === 'object' && !Array.isArray(input))),
  });
  const fields = z.record(z.string(), field).optional();
  const list = keys({ name, length: range, ...content }).optional();
  const tree = { nodes: bound, from, weights: field.optional(), directed: flag };
  const items: z.ZodType<InputSpec> = z.lazy(() =>
    z.array(item, { error: 'Expected a list of items, such as [{"ints": {"n": [1, 100]}}]' }).min(1),
  );
  const item = keys({
    ints: fields,
    line: fields,
    separator: z.string().length(1).optional(),
    array: list,
    string: list,
    permutation: keys({ name, length: bound, from, each: content.each }).optional(),
    parents: keys({ name, nodes: bound, root: z.literal([0, -1, 'self']).optional() }).optional(),
    grid: keys({
      name,
      rows: bound,
      columns: bound,
      ...content,
      symmetric: flag,
      diagonal: bound.optional(),
    }).optional(),
    tree: keys(tree).optional(),
    graph: keys({ ...tree, edges: bound, connected: flag, acyclic: flag, loops: flag, multi: flag }).optional(),
    blank: z.literal(true).optional(),
    where: z.string({ error: 'Expected one condition, such as "l <= r && u != v"' }).optional(),
    repeat: bound.optional(),
    index: name,
    sum: z.record(z.string(), bound).optional(),
    distinct: z
      .union([z.literal(true), z.array(z.string()).min(1)], { error: 'Expected true, or a list of names' })
      .optional(),
    body: items.optional(),
    oneOf: z.array(items).min(1).optional(),
  }).superRefine((value, context) => {
    const fault = faultOfItem(value);
    if (fault !== undefined) context.addIssue(fault);
  });
  return items;
}
