import { Parser } from 'htmlparser2';
import { UsageError } from '../../errors.ts';
import { maxCount, maxNesting } from './limits.ts';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

/** HTML or XML as a tree whose size and depth are bounded. Nothing that it refers to is fetched or expanded. */
export function parseMarkup(text: string, kind: 'html' | 'xml'): Element {
  const open: Element[] = [{ name: '', attributes: {}, children: [] }];
  let count = 0;
  const handler = {
    onopentag(name: string, attributes: Record<string, string>): void {
      if (open.length > maxNesting.markup) throw new UsageError(`tags are nested deeper than ${maxNesting.markup}`);
      if (++count > maxCount.tags) throw new UsageError(`there are more than ${maxCount.tags} tags`);
      const element = { name, attributes, children: [] };
      open.at(-1)!.children.push(element);
      open.push(element);
    },
    ontext: (data: string): void => void open.at(-1)!.children.push(data),
    onclosetag: (): void => void open.splice(Math.max(1, open.length - 1)),
  };
  new Parser(handler, { xmlMode: kind === 'xml' }).end(text);
  return open[0]!;
}

/** The outermost descendants that match, in document order. */
export function findAll(element: Element, matches: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of element.children) {
    if (typeof child === 'string') continue;
    if (matches(child)) found.push(child);
    else findAll(child, matches, found);
  }
  return found;
}

/** The elements at a path of names, such as `names/name`. */
export function select(element: Element | undefined, path: string): Element[] {
  const named = (parent: Element, name: string): Element[] =>
    parent.children.filter((child): child is Element => typeof child !== 'string' && child.name === name);
  return path
    .split('/')
    .reduce((parents, name) => parents.flatMap((each) => named(each, name)), element ? [element] : []);
}

export function textIn(node: Element | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textIn).join('') ?? '');
}

export function hasClass(element: Element, ...names: string[]): boolean {
  return element.attributes.class?.split(/\s+/).some((name) => names.includes(name)) ?? false;
}
