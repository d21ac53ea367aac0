import type { Hono } from 'hono';
import { Home } from '../events/home.ts';
import { apiOf } from './api.ts';

export interface Question {
  folder: string;
  /** Which log file this is. A home that was deleted and begun again must not be read on from the old place. */
  identity: string;
  address: string;
}

export interface Answer {
  status: number;
  json: string;
}

let current: { identity: string; api: Hono } | undefined;

export default async function answer({ folder, identity, address }: Question): Promise<Answer> {
  if (current?.identity !== identity) current = { identity, api: apiOf(new Home(folder)) };
  const response = await current.api.request(address);
  return { status: response.status, json: await response.text() };
}
