import { randomInt } from 'node:crypto';

export const DEMO_PREFIX = 'demo';
export const CLOSED_PREFIX = 'closed-';

/** Handles with which a trader could pass for whoever runs the site. */
const OFFICIAL = new Set([
  'admin',
  'house',
  'hunch',
  'moderator',
  'official',
  'operator',
  'support',
]);

const ADJECTIVES = `agile amber bold brave bright brisk calm candid clever cosmic crisp daring eager
  early fair fleet gentle golden hardy jolly keen lively lucid merry nimble patient plucky quiet
  rapid sharp silver steady sunny swift tidy vivid warm wise witty zesty`.split(/\s+/);

const ANIMALS = `badger beaver bison condor crane dolphin eagle egret falcon ferret finch fox gecko
  heron ibex ibis jaguar kestrel koala lark lemur llama lynx marten moose newt orca osprey otter owl
  panda puffin quail raven robin seal stork tapir walrus wren`.split(/\s+/);

const pick = (words: string[]): string => words[randomInt(words.length)] ?? '';

/** Such as `keen-otter-4821`. It says nothing about its owner. */
export function randomHandle(): string {
  return `${pick(ADJECTIVES)}-${pick(ANIMALS)}-${randomInt(1_000, 10_000)}`;
}

const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

/** Why a trader may not take this handle, if they may not. */
export function whyReserved(handle: string, venueName: string): string | undefined {
  if (handle.startsWith(DEMO_PREFIX)) {
    return `Handles that begin with "${DEMO_PREFIX}" are kept for demo accounts`;
  }
  const isVenue = lettersOf(handle) === lettersOf(venueName);
  return OFFICIAL.has(handle) || isVenue || handle.startsWith(CLOSED_PREFIX)
    ? 'That handle is reserved'
    : undefined;
}
