import { parse } from 'yaml';
import * as z from 'zod';
import { messageOf, UsageError } from '../../errors.ts';
import { coarseTagOf } from '../../problems/tag-names.ts';

const FrontMatter = z.object({
  title: z.string('give it a title').trim().min(1, 'give it a title'),
  tags: z
    .preprocess(
      (tags) => (typeof tags === 'string' ? tags.split(',') : tags),
      z.array(z.string().trim().toLowerCase().min(1), 'list its tags, as in [dp, trees]'),
    )
    .refine((tags) => tags.length > 0, 'list at least one tag'),
});

const sectionNames = ['When', 'Cost', 'Traps', 'Template'] as const;

export interface SkillFile {
  title: string;
  tags: string[];
  when: string;
  /** The skill as the model sees it. */
  card: string;
}

function frontMatterOf(yaml: string): z.infer<typeof FrontMatter> {
  const parsed = FrontMatter.safeParse(parse(yaml, { schema: 'failsafe', logLevel: 'error' }) ?? {});
  if (parsed.success) return parsed.data;
  throw new Error(`in the front matter, ${parsed.error.issues.map(({ message }) => message).join(', and ')}`);
}

/** The text under each `## ` heading, by lower-case name. A heading inside a code fence is code. */
function sectionsOf(body: string): Map<string, string> {
  const sections = new Map<string, string>();
  let name = '';
  let fenced = false;
  for (const line of body.split('\n')) {
    if (/^\s*```/.test(line)) fenced = !fenced;
    if (!fenced && /^\s*##\s/.test(line)) name = line.replaceAll(/[#:]/g, '').trim().toLowerCase();
    else sections.set(name, `${sections.get(name) ?? ''}${line}\n`);
  }
  if (fenced) throw new Error('a code fence is never closed');
  return sections;
}

function read(id: string, text: string): SkillFile {
  if (!/^[\w.+-]+$/.test(id)) throw new Error("its name is the skill's id, so use only letters, digits, _, ., + and -");
  const lines = text
    .trim()
    .split('\n')
    .map((line) => line.trimEnd());
  const end = lines.indexOf('---', 1);
  if (lines[0] !== '---' || end < 0) throw new Error('it must start with its title and tags between two lines of ---');
  const { title, tags } = frontMatterOf(lines.slice(1, end).join('\n'));
  const body = lines
    .slice(end + 1)
    .join('\n')
    .trim();
  const sections = sectionsOf(body);
  const missing = sectionNames.filter((name) => !sections.get(name.toLowerCase())?.trim());
  if (missing.length > 0) throw new Error(`it needs text under ${missing.map((name) => `"## ${name}"`).join(', ')}`);
  if (!sections.get('template')!.includes('```')) throw new Error('its template must be in a ```cpp fence');
  const distinct = [...new Set(tags.map((tag) => coarseTagOf(tag) ?? tag))];
  const card = `# ${id}: ${title}\nTags: ${distinct.join(', ')}\n${body}\n`;
  return { title, tags: distinct, when: sections.get('when')!.trim(), card };
}

export function parseSkill(id: string, text: string, path: string): SkillFile {
  try {
    return read(id, text);
  } catch (error) {
    throw new UsageError(`${path} is not a valid skill: ${messageOf(error).trim()}.`);
  }
}
