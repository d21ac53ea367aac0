/** The next few items of a lazy stream: enough to keep the judge's cores busy, and few if they are large. */
export function takeBatch<Item>(items: Iterator<Item>, sizeOf: (item: Item) => number, most = 8): Item[] {
  const batch: Item[] = [];
  for (let size = 0; batch.length < most && size < 100_000;) {
    const next = items.next();
    if (next.done) break;
    batch.push(next.value);
    size += sizeOf(next.value);
  }
  return batch;
}

export function* batches<Item>(
  items: Iterable<Item>,
  sizeOf: (item: Item) => number,
  most?: number,
): Generator<Item[]> {
  const iterator = items[Symbol.iterator]();
  for (let batch; (batch = takeBatch(iterator, sizeOf, most)).length > 0;) yield batch;
}
