import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import * as z from 'zod';
import { type BlobRef, blobRefOf } from '../../events/blobs.ts';
import type { DataOf, Entry } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { ItemKind } from '../../events/schemas/choices.ts';
import { Role } from '../../events/schemas/common.ts';
import { packagePath } from '../../package-path.ts';
import { readText } from '../../problems/files/text.ts';
import { skillById } from '../../projections/networks/graph.ts';
import type { Networks } from '../../projections/networks/networks.ts';
import { parseSkill } from './skill-file.ts';

/** Five cards go into one prompt. */
const largestSkillBytes = 64 * 1024;

/** The skills and starting items that the files hold now. */
export interface Library {
  skills: DataOf<'SkillAdded'>[];
  items: DataOf<'ItemAdded'>[];
  /** The cards that the log does not know yet. */
  newCards: Map<BlobRef, string>;
}

/** By id. A later folder's skill replaces an earlier one's. */
function skillPaths(folders: string[]): Map<string, string> {
  const paths = new Map<string, string>();
  for (const folder of folders.filter((path) => existsSync(path))) {
    for (const name of readdirSync(folder).sort()) {
      if (/^(?!\.|readme\.).*\.md$/i.test(name)) paths.set(name.slice(0, -'.md'.length), join(folder, name));
    }
  }
  return paths;
}

const StartingItems = z.partialRecord(
  ItemKind,
  z.array(z.strictObject({ id: z.string(), text: z.string().trim(), tags: z.array(z.string()).default([]) })),
);

function startingItems(role: Role): DataOf<'ItemAdded'>[] {
  const byKind = StartingItems.parse(parse(readFileSync(packagePath('prompts', 'advice', `${role}.yaml`), 'utf8')));
  return ItemKind.options.flatMap((kind) => (byKind[kind] ?? []).map((item) => ({ role, kind, ...item })));
}

export function skillFoldersOf(home: Home): string[] {
  return [packagePath('skills'), home.path('skills')];
}

export function readLibrary(folders: string[], known: Networks): Library {
  const newCards = new Map<BlobRef, string>();
  const skills = [...skillPaths(folders)].map(([id, path]): DataOf<'SkillAdded'> => {
    const text = readText(path, largestSkillBytes);
    const version = blobRefOf(text).slice(-16);
    const logged = skillById(known.graph, id);
    if (logged?.version === version) {
      return { id, title: logged.title, tags: logged.tags, when: logged.when, card: logged.card, version };
    }
    const { card, ...skill } = parseSkill(id, text, path);
    newCards.set(blobRefOf(card), card);
    return { id, ...skill, card: blobRefOf(card), version };
  });
  return { skills, items: Role.options.flatMap(startingItems), newCards };
}

/** The events that bring the networks' library up to date. */
export function libraryChanges({ skills, items }: Library, { graph, stores }: Networks): Entry[] {
  const changes: Entry[] = [];
  for (const data of skills) {
    const logged = skillById(graph, data.id);
    if (logged?.version !== data.version || logged.removed) changes.push({ type: 'SkillAdded', data });
  }
  const skillIds = new Set(skills.map(({ id }) => id));
  for (const { id, removed } of graph.skills) {
    if (!removed && !skillIds.has(id)) changes.push({ type: 'SkillRemoved', data: { id } });
  }
  for (const data of items) {
    const logged = stores[data.role].items.get(data.id);
    if (!isDeepStrictEqual([logged?.kind, logged?.text, logged?.tags], [data.kind, data.text, data.tags])) {
      changes.push({ type: 'ItemAdded', data });
    }
  }
  for (const role of Role.options) {
    for (const { id, born } of stores[role].items.values()) {
      if (born || items.some((item) => item.role === role && item.id === id)) continue;
      changes.push({ type: 'ItemRemoved', data: { role, id } });
    }
  }
  return changes;
}
