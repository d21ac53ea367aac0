import type { Card } from './card.ts';
import { NearCopies, type Statements } from './near-copies.ts';

export function byTag(cards: Iterable<Card>): Map<string, Card[]> {
  const groups = new Map<string, Card[]>();
  for (const card of cards) {
    for (const tag of card.tags) {
      if (groups.has(tag)) groups.get(tag)!.push(card);
      else groups.set(tag, [card]);
    }
  }
  return groups;
}

/** Less the problems of an evaluation set, which are known by a near statement or by the same samples. */
export function withoutCopiesOf(cards: Card[], excluded: Card[], statements: Statements, threshold: number): Card[] {
  const held = new NearCopies(statements, threshold);
  for (const { statement } of excluded) held.hold(statement);
  const samples = new Set(excluded.flatMap((card) => card.samples ?? []));
  return cards.filter((card) => !samples.has(card.samples ?? '') && held.of(card.statement).length === 0);
}

/** The largest tag is cut to the cap until none is over it. Even steps through its ratings keep their spread. */
export function balanced(cards: Card[], cap: number, random: () => number): Card[] {
  const kept = new Set(cards);
  for (;;) {
    const [largest = []] = [...byTag(kept).values()].sort((a, b) => b.length - a.length);
    if (largest.length <= cap) return [...kept];
    const ordered = largest
      .map((card) => ({ card, lot: random() }))
      .sort((a, b) => (a.card.rating ?? 0) - (b.card.rating ?? 0) || a.lot - b.lot);
    const start = random();
    const chosen = new Set(
      Array.from({ length: cap }, (_, step) => Math.floor(((step + start) * ordered.length) / cap)),
    );
    ordered.forEach(({ card }, place) => chosen.has(place) || kept.delete(card));
  }
}

/** Of near-copies that share a tag, the richest stays, and then the first. */
export function withoutDuplicates(cards: Card[], statements: Statements, threshold: number): Card[] {
  const held = new NearCopies(statements, threshold);
  const kept = new Map<number, Card>();
  for (const card of cards.toSorted((a, b) => b.material - a.material)) {
    const sharesTag = ({ tags }: Card): boolean =>
      tags.length === 0 || card.tags.length === 0 || tags.some((tag) => card.tags.includes(tag));
    if (held.of(card.statement).some((other) => sharesTag(kept.get(other)!))) continue;
    held.hold(card.statement);
    kept.set(card.statement, card);
  }
  return cards.filter(({ statement }) => kept.has(statement));
}

export function floorsOf(cards: Card[], quantile: number): Map<string, number> {
  const floors = new Map<string, number>();
  for (const [tag, group] of byTag(cards)) {
    const ratings = group.flatMap(({ rating }) => rating ?? []).sort((a, b) => a - b);
    if (ratings.length > 0) floors.set(tag, ratings[Math.floor(quantile * (ratings.length - 1))]!);
  }
  return floors;
}

export function aboveFloors(cards: Card[], floors: Map<string, number>): Card[] {
  return cards.filter(({ rating = Infinity, tags }) => tags.every((tag) => rating >= (floors.get(tag) ?? -Infinity)));
}
