/** The text cut to about `limit` characters, keeping both ends and saying how much is missing. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = Math.ceil(limit * 0.75);
  const cut = `${text.slice(0, head)} …[${text.length - limit} characters left out]… ${text.slice(text.length - (limit - head))}`;
  // A round trip through UTF-8 replaces a surrogate pair that the cut has split.
  return Buffer.from(cut).toString();
}
