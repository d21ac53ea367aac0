import { UsageError } from './errors.ts';

/** The one member whose id starts so, if any does. `plural` names the members in the complaint that several do. */
export function byStartOfId<Member>(
  members: Member[],
  idOf: (member: Member) => string,
  start: string,
  plural: string,
): Member | undefined {
  const matches = members.filter((member) => start !== '' && idOf(member).startsWith(start));
  if (matches.length > 1)
    throw new UsageError(`${matches.length} ${plural} start with "${start}". Give more of the id.`);
  return matches[0];
}
