import { InvalidArgumentError } from 'commander';
import type { Role } from '../events/schemas/common.ts';

// Listed here, since the schema would load zod at start-up.
const roles: Role[] = ['planner', 'solver', 'oracle', 'hacker'];

/** Adds the roles in a list such as `solver,hacker` to the earlier ones. */
export function roleList(text: string, earlier: readonly Role[] = []): Role[] {
  const names = text.toLowerCase().match(/[^\s,]+/g) ?? [''];
  if (names.some((name) => ![...roles, 'all', 'none'].includes(name)))
    throw new InvalidArgumentError(`Expected roles (${roles.join(', ')}), all or none.`);
  return roles.filter((role) => earlier.includes(role) || names.includes(role) || names.includes('all'));
}
