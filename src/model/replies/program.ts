import { type FencedBlock, fencedBlocks } from './fences.ts';
import { MalformedReply } from './malformed.ts';

const cppTags = /^(|c|cc|cxx|cpp\d*|(gnu|[cg])\+\+\d*|cplusplus)$/;
const commentsAndLiterals =
  /R"([^\s()]{0,16})\([^]*?(?:\)\1"|$)|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'/g;
const mainDefinition = /\bmain\s*\([^()]*\)[\s\w>-]{0,200}\{/;
const patchMarker = /^[ \t]*(<{5,9} ?SEARCH|>{5,9} ?REPLACE|={7}[ \t]*$)/m;

function definesMain({ body }: FencedBlock): boolean {
  const code = body.replace(commentsAndLiterals, ' ');
  return mainDefinition.test(code) && !patchMarker.test(code);
}

/** The last C++ or untagged block that defines `main`. */
export function programIn(answer: string): string {
  const blocks = fencedBlocks(answer);
  const cpp = blocks.filter(({ language }) => cppTags.test(language));
  const program = cpp.findLast(definesMain);
  if (program) return program.body;
  const found =
    cpp.length > 0
      ? 'No C++ block in your reply is a whole program that defines main.'
      : 'Your reply has no C++ block.';
  throw new MalformedReply(`${found} Send the complete C++17 program in one \`\`\`cpp block.`);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** The labels that a reply may mix, so that "a generator for the reference" is not taken for the reference. */
const usualLabels = ['reference', 'checker', 'generator', 'validator', 'solution'];

/** The first place that names a label decides: the info string, else the heading or a first-line comment, shorter first. */
function labelOf(block: FencedBlock, labels: string[]): string | undefined {
  const comment = /^\s*(?:\/\/|\/\*)(.*)/.exec(block.body)?.[1] ?? '';
  const hints = [block.heading, comment].sort((a, b) => a.length - b.length);
  for (const place of [`${block.language} ${block.label}`, ...hints]) {
    const label = wordsOf(place).find((word) => labels.includes(word));
    if (label !== undefined) return label;
  }
  return undefined;
}

/** In a reply with several programs, the last one that was marked as "```cpp LABEL". The label is one word. */
export function labelledProgram(answer: string, label: string): string | undefined {
  const wanted = label.toLowerCase();
  const labels = [wanted, ...usualLabels];
  const programs = fencedBlocks(answer).filter(
    (block) =>
      (cppTags.test(block.language) || block.language === wanted) &&
      labelOf(block, labels) === wanted &&
      definesMain(block),
  );
  return (programs.findLast((block) => wordsOf(block.label).includes(wanted)) ?? programs.at(-1))?.body;
}
