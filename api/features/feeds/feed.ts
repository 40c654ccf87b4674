import type { Connection } from 'mongoose';
import type { Deps, Feature } from '../deps.ts';

/** A resolver that is no person. It opens markets, ends them, and proposes results with evidence. */
export interface Feed {
  start: (deps: Deps) => Required<Feature>;
  /** Its closed markets for which it will propose nothing more, so that an operator must rule. */
  leftToOperators: (db: Connection) => Promise<string[]>;
}
