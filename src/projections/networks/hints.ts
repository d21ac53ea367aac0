import { blobRefOf } from '../../events/blobs.ts';
import { excerpt } from '../../excerpt.ts';
import { jaccard } from '../../similarity/nearest.ts';
import { termsOf } from '../../similarity/terms.ts';
import { type Item, newItem, type Store } from './bandit.ts';

const opening = 'An earlier suite missed this fault, so generate inputs that would find it too.';
const longestHint = 600;
const mergeAtOverlap = 0.6;
const mostTags = 8;

/** With more, exploration would reach each too seldom to learn its worth. */
const mostHints = 32;

/** Adds an item born from a failure, or strengthens one that says nearly the same. */
export function learnHint(store: Store, hint: string, tags: string[]): Item {
  const finding = excerpt(hint.trim(), longestHint);
  // The opening is no part of the comparison: words that all hints share would make short ones look alike.
  const terms = new Set(termsOf(finding).keys());
  const text = `${opening} ${finding}`;
  const id = `hint-${blobRefOf(text).slice(-8)}`;
  const hints = [...store.items.values()].filter((item) => item.born);
  const twin = hints.find((item) => item.id === id || jaccard(terms, item.born!.terms) >= mergeAtOverlap);
  if (twin) {
    twin.born!.failures++;
    twin.tags = [...new Set([...twin.tags, ...tags])].slice(0, mostTags);
    return twin;
  }
  if (hints.length >= mostHints) {
    store.items.delete(hints.reduce((worst, item) => (item.bias < worst.bias ? item : worst)).id);
  }
  const item = { ...newItem({ id, kind: 'advice', text, tags }), born: { failures: 1, finding, terms: [...terms] } };
  store.items.set(id, item);
  return item;
}

export function unlearnHint(store: Store, item: Item): void {
  if (--item.born!.failures === 0 && store.items.get(item.id) === item) store.items.delete(item.id);
}
