import { sankey, type SankeyLink, sankeyLinkHorizontal, type SankeyNode } from 'd3-sankey';
import type { ReactNode } from 'react';
import type { Weight } from '../../../lab/history.ts';
import type { Path, SkillStory } from '../../../lab/why/routing.ts';
import { decimal } from '../format.ts';
import { WeightLink } from './weight-dialog.tsx';

type Vertex = { id: string; part: 'q' | 'm' | 's'; name: string; detail: string; colour: string };
type Edge = { weight: Weight; label: string; figure: number; colour: string };

const [width, margin, headRoom] = [1200, 250, 34];
const mostPaths = 15;
const longestName = 34;
const skillColours = ['indigo', 'teal', 'orange', 'violet', 'blue'];
export const kindNames: Record<Path['kind'], string> = {
  skill: 'its own text',
  analysis: 'analysis',
  contrast: 'contrast',
};

function graphOf(skills: SkillStory[]): { nodes: Vertex[]; links: SankeyLink<Vertex, Edge>[] } {
  const nodes = new Map<string, Vertex>();
  const links = new Map<string, SankeyLink<Vertex, Edge>>();
  function connect(from: Vertex, to: Vertex, value: number, edge: Omit<Edge, 'label' | 'colour'>): void {
    nodes.set(from.id, from).set(to.id, to);
    const key = `${from.id} ${to.id}`;
    const label = `${from.name} → ${to.name}: ${decimal(edge.figure)}`;
    const sum = value + (links.get(key)?.value ?? 0);
    links.set(key, { ...edge, source: from.id, target: to.id, value: sum, label, colour: to.colour });
  }
  for (const [place, { id, score, paths, stage }] of skills.entries()) {
    const detail = `score ${decimal(score)} · ${stage.replaceAll('-', ' ')}`;
    const skill: Vertex = {
      id: `s ${id}`,
      part: 's',
      name: id,
      detail,
      colour: skillColours[place % skillColours.length]!,
    };
    for (const path of paths.slice(0, Math.ceil(mostPaths / skills.length))) {
      const { q, m, kind, name, similarity, contribution } = path;
      if (contribution <= 0) continue;
      const problem: Vertex = {
        id: `q ${q}`,
        part: 'q',
        name,
        detail: `similarity ${decimal(similarity)}`,
        colour: 'gray',
      };
      const node: Vertex = { id: `m ${m} ${kind}`, part: 'm', name: kindNames[kind], detail: '', colour: 'gray' };
      connect(problem, node, contribution, { weight: { of: 'edge', q, m, kind }, figure: path.nodeWeight });
      connect(node, skill, contribution, { weight: { of: 'edge', q, m, kind, skill: id }, figure: path.linkWeight });
    }
  }
  return { nodes: [...nodes.values()], links: [...links.values()] };
}

function Node({ part, name, detail, colour, x0 = 0, x1 = 0, y0 = 0, y1 = 0 }: SankeyNode<Vertex, Edge>): ReactNode {
  const middle = (y0 + y1) / 2;
  const x = part === 's' ? x1 + 10 : x0 - 10;
  return (
    <g className={`node ${part}`} data-accent-color={colour}>
      <title>{name}</title>
      <rect x={x0} y={y0} width={x1 - x0} height={Math.max(2, y1 - y0)} rx={2} />
      <text x={x} y={part === 'm' ? middle : middle - 7}>
        {name.length > longestName ? `${name.slice(0, longestName - 1)}…` : name}
      </text>
      <text x={x} y={middle + 8} className="detail">
        {detail}
      </text>
    </g>
  );
}

/** The strongest paths into some skills. A band is as wide as what it adds to their scores, and shows its edge's weight. */
export function PathsDiagram({ skills, networks }: { skills: SkillStory[]; networks: string | null }): ReactNode {
  const graph = graphOf(skills);
  if (graph.links.length === 0) return <p className="quiet">No path leads there.</p>;
  const rows = Math.max(...['m', 's'].map((part) => graph.nodes.filter((node) => node.part === part).length));
  const height = headRoom + 46 * rows;
  const { nodes, links } = sankey<Vertex, Edge>()
    .nodeId(({ id }) => id)
    .nodeWidth(10)
    .nodePadding(29)
    .extent([
      [margin, headRoom + 10],
      [width - margin, height - 12],
    ])(graph);
  return (
    <svg className="paths" viewBox={`0 0 ${width} ${height}`} role="group" aria-label="Paths">
      <g className="heads">
        <text x={margin + 10} y={14} textAnchor="end">
          Q · the nearest problems and skills
        </text>
        <text x={width / 2} y={14} textAnchor="middle">
          M · what was learned from them
        </text>
        <text x={width - margin - 10} y={14}>
          S · skills
        </text>
      </g>
      {links.map((link) => (
        <WeightLink
          key={link.index}
          weight={link.weight}
          networks={networks}
          aria-label={link.label}
          data-accent-color={link.colour}
        >
          <title>{link.label}</title>
          <path d={sankeyLinkHorizontal()(link) ?? ''} strokeWidth={Math.max(3, link.width ?? 0)} />
          <text
            x={((link.source as SankeyNode<Vertex, Edge>).x1 ?? 0) + 8}
            y={link.y0}
            className={isCrowded(link) ? 'crowded' : undefined}
          >
            {decimal(link.figure)}
          </text>
        </WeightLink>
      ))}
      {nodes.map((node) => (
        <Node key={node.id} {...node} />
      ))}
    </svg>
  );
}

/** A figure that would run into its neighbour's shows only under the pointer or the focus. */
function isCrowded(link: SankeyLink<Vertex, Edge>): boolean {
  const { sourceLinks = [] } = link.source as SankeyNode<Vertex, Edge>;
  return sourceLinks.some((other) => other.value > link.value && Math.abs(other.y0! - link.y0!) < 11);
}
