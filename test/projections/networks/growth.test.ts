import { describe, expect, test } from 'vitest';
import { policies } from '../../../src/projections/networks/policies.ts';
import { History } from './support.ts';

const past =
  'Zorg feeds quokkas on an island with seven ferries, and asks how many quokkas stay hungry after the tide.';
const similar = 'Zorg feeds wombats on an island with nine ferries.';

function open(history: History, test = 'hack') {
  history.add('ContrastOpened', {
    ...history.subject(past, ['dp']),
    test,
    wrong: history.put(''),
    cause: `${test} overflows.`,
  });
}

function complete(history: History, test = 'hack') {
  const right = history.put('');
  history.add('ContrastCompleted', { test, right, divergence: 'Use long long.', failureClass: 'overflow', skills: [] });
}

const branchesOf = (history: History) => history.networks.graph.problems.flatMap(({ branches }) => branches);
const linked = (history: History) =>
  branchesOf(history)[0].skills.map((place) => history.networks.graph.skills[place].id);

test('a new template for a skill changes no similarity, and a new description does', () => {
  const history = new History();
  const similarities = () => history.route('The pattern of roads.').neighbours.map(({ similarity }) => similarity);
  const before = similarities();
  const { id, title, tags, when } = history.skill('kmp');
  const edited = { id, title, tags, when, card: history.put('another template'), version: '2' };
  history.add('SkillAdded', edited);
  expect([history.skill('kmp').card, similarities()]).toEqual([edited.card, before]);
  history.add('SkillAdded', { ...edited, when: 'The pattern of roads.' });
  expect(similarities()[0]).toBeGreaterThan(before[0]);
});

describe('an analysis', () => {
  test('sends its skills and its outline to a similar problem, and not to another', () => {
    const history = new History();
    history.solved(past, ['geometry'], ['sort the ferries', 'sweep']);
    const { pool, notes } = history.route(similar);
    expect(pool[0].id).toBe('hull');
    expect(notes).toEqual(['A similar problem was solved like this: sort the ferries; sweep']);
    expect(history.route('Count primes.').notes).toEqual([]);
  });

  test.each([
    ['the tags', ['dp'], [], [], 'knapsack'],
    ['a used skill of the same tag', ['graphs'], [], ['bridges'], 'bridges'],
    ['a used skill of another tag', [], [], ['kmp'], 'kmp'],
    ['the outline alone', [], ['sieve the primes'], [], 'sieve'],
  ])('links first to the skill that %s point to', (_, tags, blocks, used, expected) => {
    const history = new History();
    history.solved(past, tags, blocks, used);
    expect(linked(history)[0]).toBe(expected);
  });

  test('does not link to a removed skill', () => {
    const history = new History();
    history.add('SkillRemoved', { id: 'flood' });
    history.solved(past, ['graphs'], [], ['flood']);
    expect(linked(history).toSorted()).toEqual(['bridges', 'dijkstra']);
  });

  test('is one node, however often its problem is solved', () => {
    const history = new History();
    for (const outline of ['first', 'second']) history.solved(past, ['dp'], [outline]);
    expect(branchesOf(history)).toMatchObject([{ kind: 'analysis', weight: 1, note: 'second' }]);
  });
});

describe('a contrast', () => {
  test('has no links until a repair holds, and then warns a similar problem', () => {
    const history = new History();
    open(history);
    expect(branchesOf(history)).toMatchObject([{ kind: 'contrast', skills: [] }]);
    complete(history);
    history.solved(past, ['dp']);
    expect(branchesOf(history).map(({ kind, weight }) => [kind, weight])).toEqual([
      ['contrast', 0.2],
      ['analysis', 0.4],
    ]);
    expect(history.route(similar).notes).toEqual([
      'Warning, a program for a similar problem went wrong like this: (overflow) hack overflows. Use long long.',
    ]);
  });

  test('goes when its test is retracted, even if it arrives after that', () => {
    const history = new History();
    history.solved(past, ['dp']);
    open(history);
    complete(history);
    for (const retracted of ['hack', 'late']) history.add('TestRetracted', { test: retracted, reason: '' });
    open(history, 'late');
    expect(branchesOf(history)).toMatchObject([{ kind: 'analysis', weight: 1 }]);
  });

  test('is one of at most three for its problem', () => {
    const history = new History();
    for (const hack of ['a', 'b', 'c', 'd']) open(history, hack);
    expect(branchesOf(history).map(({ note }) => note![0])).toEqual(['b', 'c', 'd']);
  });
});

describe('the neighbours', () => {
  const pastProblems = (history: History, statement: string) =>
    history
      .route(statement)
      .neighbours.filter(({ node }) => history.networks.graph.problems.some(({ id }) => id === node));

  test('are 4 under the paper’s policy, and 32 by default', () => {
    const counts = [policies.paper, policies.default].map((settings) => {
      const history = new History(settings);
      for (let at = 0; at < 50; at++) history.solved(`ferries ${at}`, ['dp']);
      return pastProblems(history, similar).length;
    });
    expect(counts).toEqual([4, 32]);
  });

  test('never hold the editorial of the problem itself, or of a copy in other markup', () => {
    const history = new History();
    const links = [{ skill: 'hull', share: 1 }];
    history.add('ProblemStudied', { ...history.subject(past, ['geometry']), links, analysis: 'The editorial.' });
    expect(history.route(similar).notes).toHaveLength(1);
    for (const statement of [past, `# Quokkas\n\n${past.replaceAll(' ', '\r\n').replace('seven', '$$$seven$$$')}`]) {
      expect(pastProblems(history, statement)).toEqual([]);
      expect(history.route(statement).notes).toEqual([]);
    }
  });

  test('hold an earlier solve of the same problem, which saw nothing hidden', () => {
    const history = new History();
    history.solved(past, ['dp'], ['count']);
    expect(pastProblems(history, past)).toHaveLength(1);
  });
});
