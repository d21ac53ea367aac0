import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { coarseTags } from '../../src/problems/tags.ts';
import { fixtures, skills } from './checks.ts';

test('there are at least 100 skills, each with a check', () => {
  expect(skills.length).toBeGreaterThanOrEqual(100);
  expect(new Set(readdirSync(fixtures))).toEqual(new Set(['check.hpp', ...skills.map(({ id }) => `${id}.cpp`)]));
});

test('the skills use every tag of the vocabulary, and no other', () => {
  expect(new Set(skills.flatMap(({ tags }) => tags))).toEqual(new Set(coarseTags));
});

test('every tag is the main tag of some skill', () => {
  const mainTags = new Set(skills.map(({ tags }) => tags[0]));
  expect(coarseTags.filter((tag) => !mainTags.has(tag))).toEqual([]);
});

test('five cards fit in a prompt', () => {
  expect(skills.filter(({ card, tags }) => card.length > 3200 || tags.length > 3).map(({ id }) => id)).toEqual([]);
});
