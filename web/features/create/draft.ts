import { newRequestId } from '../../data/api/requestId.ts';
import type { UploadedImage } from '../images/index.ts';
import { dateInDays } from './endDate.ts';

export interface OutcomeDraft {
  name: string;
  /** In percent. Blank takes an even share of what the others leave. */
  chance: string;
  image?: UploadedImage | null;
}

/** A market as it is being typed. */
export interface Draft {
  /** Stored with the draft, so that one which outlasts a reload opens no second market. */
  id: string;
  title: string;
  category: string;
  /** With commas between them. */
  tags: string;
  description: string;
  image?: UploadedImage | null;
  kind: 'yes-no' | 'multiple';
  yesChance: string;
  outcomes: OutcomeDraft[];
  rules: string;
  source: string;
  /** As date and time inputs give them, in the trader's zone. */
  date: string;
  time: string;
  liquidity: string;
}

export const BLANK_OUTCOME: OutcomeDraft = { name: '', chance: '' };

export function blankDraft(): Draft {
  return {
    id: newRequestId(),
    title: '',
    category: '',
    tags: '',
    description: '',
    kind: 'yes-no',
    yesChance: '50',
    outcomes: [BLANK_OUTCOME, BLANK_OUTCOME, BLANK_OUTCOME],
    rules: '',
    source: '',
    date: dateInDays(30),
    time: '23:59',
    liquidity: '100',
  };
}
