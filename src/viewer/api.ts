import { existsSync } from 'node:fs';
import { Hono } from 'hono';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { messageOf, UsageError } from '../errors.ts';
import { Follower, type Projection } from '../events/follower.ts';
import type { Home } from '../events/home.ts';
import { Blob } from '../events/schemas/common.ts';
import { excerpt } from '../excerpt.ts';
import { matchBatch } from '../lab/batch/find.ts';
import { findRun } from '../lab/find-run.ts';
import { weightHistory } from '../lab/history.ts';
import { overview } from '../lab/overview.ts';
import { replay } from '../lab/replay.ts';
import { type RunReport, RunReporter } from '../lab/run-report.ts';
import { why } from '../lab/why.ts';
import { type Batch, batchesProjection } from '../projections/batch/batches.ts';
import { summaryOf } from '../projections/batch/summary.ts';
import { indexOfRuns } from '../projections/run/index-of-runs.ts';
import { RunSearch, searchRuns } from '../projections/run/search.ts';
import { comparisonDocument, reportDocument } from './batch-documents.ts';
import { parsed, variationOf, WeightQuery } from './queries.ts';

const excerptCharacters = 3000;

/** A projection's present state. Its snapshot is loaded on the first call. */
function following<State>(home: Home, projection: Projection<State>): () => Promise<State> {
  let follower: Follower<State> | undefined;
  return async () => {
    follower ??= new Follower(home, projection);
    follower.catchUp();
    await follower.save();
    return follower.state;
  };
}

/** The page's questions, each put to the fold that a command would ask. None of them appends to the log. */
export function apiOf(home: Home): Hono {
  const runs = following(home, indexOfRuns);
  const batches = following(home, batchesProjection);
  const reporters = new LRUCache<string, RunReporter>({ max: 16 });

  async function reportOfRun(name: string): Promise<RunReport> {
    const { run, batch } = (await runs()).get(name) ?? (await findRun(home, name));
    const slot = batch === undefined ? undefined : (await batches()).byRun.get(run)?.slot;
    const entry = (await runs()).get(run)!;
    if (!reporters.has(run)) reporters.set(run, new RunReporter(home, entry));
    return reporters.get(run)!.report(slot);
  }

  async function batchOf(name: string): Promise<Batch> {
    const batch = matchBatch(await batches(), name);
    if (!batch) throw new UsageError(`There is no evaluation "${name}" in ${home.folder}.`);
    return batch;
  }

  function textOf(name: string): string {
    const ref = parsed(Blob, name);
    if (!existsSync(home.blobs.path(ref))) throw new UsageError(`There is no text ${ref} in ${home.folder}.`);
    return home.blobs.read(ref);
  }

  return new Hono()
    .get('/api/runs', async (c) => c.json(searchRuns(await runs(), parsed(RunSearch, c.req.query()))))
    .get('/api/runs/:run', async (c) => c.json(await reportOfRun(c.req.param('run'))))
    .get('/api/texts/:ref', (c) => c.json(textOf(c.req.param('ref'))))
    .get('/api/excerpts/:ref', (c) => c.json(excerpt(textOf(c.req.param('ref')), excerptCharacters)))
    .get('/api/history/why/:run', async (c) => {
      const options = parsed(z.strictObject({ skill: z.string().optional() }), c.req.query());
      return c.json(await why(home, c.req.param('run'), options));
    })
    .get('/api/history/weight', async (c) => {
      const { networks, ...weight } = parsed(WeightQuery, c.req.query());
      return c.json(await weightHistory(home, weight, { networks }));
    })
    .get('/api/history/overview', async (c) => c.json(await overview(home)))
    .get('/api/refold', async (c) => c.json(await replay(home, { variations: [variationOf(c.req.query())] })))
    .get('/api/batches', async (c) => c.json([...(await batches()).byId.values()].map(summaryOf).reverse()))
    .get('/api/batches/:batch', async (c) => c.json(reportDocument(await batchOf(c.req.param('batch')))))
    .get('/api/batches/:first/:second', async (c) =>
      c.json(comparisonDocument(await batchOf(c.req.param('first')), await batchOf(c.req.param('second')))),
    )
    .notFound((c) => c.json({ error: `There is nothing at ${c.req.path}.` }, 404))
    .onError((error, c) => c.json({ error: messageOf(error) }, error instanceof UsageError ? 400 : 500));
}
