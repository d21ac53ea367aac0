/** The content of each `\name{…}`, with braces nested one level deep. */
function commandPattern(name: string): RegExp {
  return new RegExp(String.raw`\\(?:${name})\*?\{((?:[^{}]|\{[^{}]{0,400}\}){0,400})\}`, 'g');
}

export function latexTitle(text: string): string | undefined {
  const plain = /^%+ *plainproblemname: *(.+)$/m.exec(text)?.[1];
  return (plain ?? commandPattern(String.raw`problemname|begin\{problem\}`).exec(text)?.[1])?.trim();
}

const sections: Record<string, string> = { InputFile: 'Input', OutputFile: 'Output' };

/** Drops a document's scaffolding. Maths and inline commands stay: models read them well. */
export function latexText(text: string): string {
  return (
    text
      .replace(
        /(\\begin\{verbatim\}[^]*?(?:\\end\{verbatim\}|(?![^]))|\\verb(.).{0,200}?\2|\\.)|^[ \t]*%.*\n?|%.*/gm,
        '$1',
      )
      // An illustration is decoration by the format's own definition; a figure is not, and stays.
      .replace(commandPattern(String.raw`illustration\{[^{}]{0,80}\}\{[^{}]{0,200}\}|problemname`), '')
      .replace(/\\begin\{problem\}.*|\\end\{problem\}|\\noindent\b/g, '')
      .replace(/\\Examples?\s{0,20}\\begin\{example\}(\s{0,20}\\exmpfile.*)+\s{0,20}\\end\{example\}/g, '')
      .replace(commandPattern('(?:sub){0,2}section'), '## $1\n')
      .replace(
        /^\\(InputFile|OutputFile|Interaction|Notes?|Scoring)\b/gm,
        (_, name: string) => `## ${sections[name] ?? name}\n`,
      )
      .replace(/\n{3,}/g, '\n\n')
      .trim()
  );
}
