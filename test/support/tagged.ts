import { seededRandom } from '../../src/random.ts';

const topics = [
  ['graphs,shortest paths', 'city road edge vertex path shortest distance travel route weighted'],
  ['strings,hashing', 'string letter substring palindrome prefix lowercase character occurrence pattern suffix'],
  ['number theory,math', 'prime divisor gcd divisible modulo coprime factor multiple remainder product'],
  ['geometry', 'point polygon plane coordinate segment circle area angle convex triangle'],
  ['dp', 'ways knapsack weight value subsequence maximum choose item capacity coin'],
  ['data structures', 'query update range array sum assign online element interval minimum'],
].map(([tags, words]) => ({ tags: tags.split(','), words: words.split(' ') }));

/** Distinct made-up problems on six topics, in turn. Half of a statement's words belong to its topic. */
export function taggedSet(count: number, seed = 1) {
  const random = seededRandom(seed);
  const pick = (words: string[]) => words[Math.floor(random() * words.length)];
  const story = () => Array.from({ length: 3 }, () => pick('bcfghklm'.split(''))).join('a');
  return Array.from({ length: count }, (_, at) => {
    const { tags, words } = topics[at % topics.length];
    const statement = Array.from({ length: 12 }, () => `${pick(words)} ${story()}`).join(' ');
    return {
      id: `p${seed}-${at}`,
      statement,
      tags,
      rating: 800 + 100 * Math.floor(random() * 20),
      samples: [],
      tests: [],
    };
  });
}

export const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const skillFile = (title: string, tags: string, when: string) =>
  `---\ntitle: ${title}\ntags: [${tags}]\n---\n## When\n${when}\n## Cost\nO(n).\n## Traps\n- None.\n## Template\n\`\`\`cpp\nint f() { return 0; }\n\`\`\`\n`;
