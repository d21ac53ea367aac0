import { excerpt } from '../../excerpt.ts';
import type { Explanation } from '../../lab/why.ts';
import type { AdviceStory, ItemStory } from '../../lab/why/advice.ts';
import type { HackEffect, ItemMove } from '../../lab/why/hacks.ts';
import type { Mover } from '../../lab/why/movers.ts';
import type { RoutingStory, SkillStory, Stage } from '../../lab/why/routing.ts';
import { table } from '../output.ts';
import { indented, paragraphs, percent, signed } from '../format.ts';

const shownNeighbours = 5;
const shownPaths = 12;

const oneLine = (text: string): string => excerpt(text.replaceAll(/\s+/g, ' '), 160);
const moverCell = ([mover]: Mover[]): string => (mover ? `${mover.run} (${signed(mover.change)})` : '');

function weightsOf({ position, networks }: RoutingStory | AdviceStory): string {
  if (networks === 'untrained') return 'untrained weights';
  return `the weights ${networks === null ? '' : `of "${networks}" `}after event ${position}`;
}

function moversTable(movers: Mover[]): string {
  if (movers.length === 0) return 'No earlier reward had moved these weights.';
  const rows = movers.map(({ run, problemId, reward, change }) => [run, problemId, signed(reward, 2), signed(change)]);
  return `The runs that moved these weights most:\n${indented(table([['run', 'problem', 'reward', 'change of score'], ...rows]))}`;
}

function fateOf(
  { stage, rank, draw, score, probability, drawProbability }: SkillStory,
  { cutOff }: RoutingStory,
): string {
  const drawn = `It was number ${rank} in the pool with a score of ${score.toFixed(3)}, and came up in draw ${draw} at a chance of ${percent(drawProbability ?? 0)}.`;
  const fates: Record<Stage, string> = {
    'not-in-library': 'It dropped out at the start: it was not in the library then.',
    'no-path': 'It dropped out at the neighbours: none of them links to it.',
    'below-pool': `It dropped out at the pool: its score was ${score.toFixed(3)}, and the last in the pool had ${cutOff.toFixed(3)}.`,
    'not-drawn': `It dropped out at the draw: it was number ${rank} in the pool with a score of ${score.toFixed(3)}, and its chance of coming first was ${percent(probability)}.`,
    drawn,
    'not-picked': `${drawn} It dropped out at the model, which did not pick it.`,
    picked: `${drawn} The model picked it.`,
  };
  return fates[stage];
}

function oneSkill(routing: RoutingStory): string {
  const skill = routing.skills[0]!;
  const rows = skill.paths
    .slice(0, shownPaths)
    .map(({ name, kind, similarity, nodeWeight, linkWeight, contribution }) => [
      name,
      kind === 'skill' ? 'its own text' : kind,
      ...[similarity, nodeWeight, linkWeight, skill.standing, contribution].map((value) => value.toFixed(3)),
    ]);
  const rest = skill.paths.slice(shownPaths);
  if (rest.length > 0)
    rows.push([
      `${rest.length} more`,
      '',
      '',
      '',
      '',
      '',
      rest.reduce((sum, path) => sum + path.contribution, 0).toFixed(3),
    ]);
  return paragraphs(
    `${skill.id} (${skill.title}), with ${weightsOf(routing)}\n${fateOf(skill, routing)}`,
    rows.length > 0 &&
      indented(table([['from', 'through', 'similarity', '× w_qm', '× w_ms', '× standing', '= contribution'], ...rows])),
    rows.length > 0 && moversTable(skill.movers),
  );
}

function wholeRouting(routing: RoutingStory): string {
  const { choice, tags, temperature, neighbours, skills } = routing;
  const problems = neighbours.filter(({ kind }) => kind === 'problem');
  const nearest = problems
    .slice(0, shownNeighbours)
    .map(({ name, similarity }) => `${name} (${similarity.toFixed(2)})`);
  const rows = skills.map(({ id, score, probability, draw, stage, paths: [path], movers }) => [
    id,
    score.toFixed(3),
    percent(probability),
    draw === null ? '' : `${draw}${stage === 'drawn' ? '' : `, ${stage.replace('-', ' ')}`}`,
    path ? `${path.kind === 'skill' ? 'its own text' : path.name} (${path.contribution.toFixed(3)})` : '',
    moverCell(movers),
  ]);
  const lines = [
    `Predicted tags: ${tags.join(', ') || 'none'}. Temperature: ${temperature.toFixed(3)}.`,
    problems.length > 0
      ? `Nearest of ${problems.length} past problems: ${nearest.join(', ')}`
      : 'No past problem was like it.',
    table([['skill', 'score', 'drawn first', 'draw', 'strongest path', 'moved most by'], ...rows]),
  ];
  return `Skills (${choice}), with ${weightsOf(routing)}\n${indented(lines.join('\n'))}`;
}

function termsCell({ terms }: ItemStory): string {
  if (!terms) return '';
  const parts = Object.entries({ bias: terms.bias, ...terms.features, 'tag bonus': terms.tagBonus });
  return parts
    .filter(([, value]) => Math.abs(value) >= 0.0005)
    .map(([name, value]) => `${name} ${signed(value)}`)
    .join(', ');
}

const adviceHeading = (story: AdviceStory): string =>
  `The ${story.role}'s ${story.kind} (${story.choice}), with ${weightsOf(story)}`;

function wholeAdvice(story: AdviceStory): string {
  const rows = story.items
    .filter(({ draw }) => draw !== null)
    .map((item) => [
      item.id,
      signed(item.score),
      `${percent(item.drawProbability ?? 0)}${item.explored ? ', explored' : ''}`,
      moverCell(item.movers),
      termsCell(item),
    ]);
  return `${adviceHeading(story)}\n${indented(table([['item', 'score', 'chance', 'moved most by', 'terms'], ...rows]))}`;
}

function oneItem(story: AdviceStory, item: ItemStory): string {
  const better = story.items.filter(({ score }) => score > item.score).length;
  const chance = percent(item.drawProbability ?? item.probability);
  const fate =
    item.draw === null
      ? `It was not drawn; its chance of coming first was ${chance}.`
      : `It came up in draw ${item.draw} at a chance of ${chance}.`;
  const lines = [
    adviceHeading(story),
    `${item.id} was number ${better + 1} of ${story.items.length} with a score of ${signed(item.score)}: ${termsCell(item) || 'nothing learned yet'}.`,
    fate,
  ];
  return paragraphs(lines.join('\n'), item.text !== null && indented(item.text), moversTable(item.movers));
}

function hackText({ test, retracted, planner, solver, oracle, hacker }: HackEffect): string {
  const moves = (items: ItemMove[]): string =>
    items.map(({ id, before, after }) => `${id} ${signed(before)} → ${signed(after)}`).join(', ');
  const links = solver?.links.slice(0, 3).map(({ skill }) => skill);
  const rows = [
    ['planner', moves(planner)],
    [
      'solver',
      links
        ? `a contrast node, ${links.length > 0 ? `linked first to ${links.join(', ')}` : 'still without its right half'}`
        : '',
    ],
    [
      'oracle',
      oracle ? `${oracle.isNew ? 'a new hint' : 'a known hint'}, ${oracle.item}: ${oneLine(oracle.hint)}` : '',
    ],
    ['hacker', moves(hacker)],
  ].map(([role = '', text]) => [role, text || 'nothing']);
  return `What the hack ${test} taught${retracted ? ', until it was retracted' : ''}\n${indented(table(rows))}`;
}

export function whyText(
  { run, problemId, simulated, hypothetical, routings, advice, hacks }: Explanation,
  asked?: string,
): string {
  const heading = `Run ${run}${simulated ? ' (simulated)' : ''}: ${problemId}${hypothetical ? '\nThese are the choices that the named set would make, not those that were made.' : ''}`;
  if (routings.length + advice.length === 0) return `${heading}\nIt has made no choice.`;
  if (asked === undefined)
    return paragraphs(heading, ...routings.map(wholeRouting), ...advice.map(wholeAdvice), ...hacks.map(hackText));
  const items = advice.flatMap((story) =>
    story.items.filter(({ id }) => id === asked).map((item) => oneItem(story, item)),
  );
  const parts = items.length > 0 ? items : routings.map(oneSkill);
  return paragraphs(heading, ...parts, parts.length === 0 && 'It has routed no skills.');
}
