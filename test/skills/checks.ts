import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLibrary } from '../../src/actors/learning/library.ts';
import { packagePath } from '../../src/package-path.ts';
import { emptyNetworks } from '../../src/projections/networks/networks.ts';

export const fixtures = join(import.meta.dirname, 'fixtures');

const library = readLibrary([packagePath('skills')], emptyNetworks());

/** The shipped skills. Each template is cut from the card, so what is checked is what a model sees. */
export const skills = library.skills.map(({ id, tags, card: reference }) => {
  const card = library.newCards.get(reference)!;
  return { id, tags, card, template: /```cpp\n(.*)```/s.exec(card)![1]! };
});

export type Skill = (typeof skills)[number];

/** Makes the compiler's messages name the skill. */
export const located = ({ id, template }: Skill) => `#line 1 "template of ${id}"\n${template}`;

/** One program for many skills, which runs the check that its argument names. */
export function checkProgram(group: Skill[]) {
  const namespaces = group.map((skill, index) =>
    [
      `namespace skill${index} {`,
      located(skill),
      'using namespace check;',
      `#line 1 "${skill.id}.cpp"`,
      readFileSync(join(fixtures, `${skill.id}.cpp`), 'utf8'),
      '}',
    ].join('\n'),
  );
  const trials = group.map(({ id }, index) => `{"${id}", skill${index}::trial}`);
  return [
    readFileSync(join(fixtures, 'check.hpp'), 'utf8'),
    ...namespaces,
    `const map<string, void (*)()> trials{${trials.join(', ')}};`,
    'int main(int, char** args) { return check::runTrials(trials.at(args[1])); }',
  ].join('\n');
}
