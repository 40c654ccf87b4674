import type { MarketView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import type { Action } from './action.ts';

/** A market, or with `commentId` one of its comments. `text` is its title or its words. */
export interface Subject {
  marketId: string;
  commentId?: string;
  text: string;
}

const REPORT_REASONS = {
  market: ['Unclear rules', 'Misleading', 'Duplicate', 'Bad picture', 'Offensive or harmful'],
  comment: ['Spam', 'Scam', 'Harassment', 'Offensive or harmful'],
};

const HIDING_EFFECTS = {
  market:
    'It leaves lists and search. Its page still opens and it still trades, so that holders can sell.',
  comment: 'Nobody but operators will see its text or its author. You can show it again later.',
};

const kindOf = ({ commentId }: Subject): 'market' | 'comment' => (commentId ? 'comment' : 'market');

export function reportAction(subject: Subject): Action {
  const { text, ...ids } = subject;
  const kind = kindOf(subject);
  return {
    label: kind === 'market' ? 'Report this market' : 'Report',
    title: `Report this ${kind}`,
    subject: text,
    effect: `An operator will look at the ${kind}, and can hide it.`,
    submitLabel: 'Send report',
    done: 'Report sent. Thank you.',
    suggestions: REPORT_REASONS[kind],
    audience: 'Only operators see it, with your handle.',
    send: (reason) => api.call('POST /api/reports', { ...ids, reason }),
  };
}

export function hideAction(subject: Subject, isHidden: boolean): Action {
  const { text, ...ids } = subject;
  const kind = kindOf(subject);
  const label = isHidden ? 'Unhide' : 'Hide';
  return {
    label,
    title: `${label} this ${kind}`,
    subject: text,
    effect: isHidden ? 'Everyone will see it again.' : HIDING_EFFECTS[kind],
    submitLabel: `${label} ${kind}`,
    done: isHidden ? `The ${kind} shows again` : `The ${kind} is hidden`,
    isSevere: !isHidden,
    send: (reason) =>
      api.call(`POST /api/operator/${isHidden ? 'unhide' : 'hide'}`, { ...ids, reason }),
  };
}

export function haltAction({ id: marketId, title, halted }: MarketView): Action {
  const label = halted ? 'Resume' : 'Halt';
  const verb = halted ? 'resume' : 'halt';
  return {
    label,
    title: `${label} this market`,
    subject: title,
    effect: halted
      ? 'It trades again if it has not ended, and an undisputed result can become final.'
      : 'It takes no orders, its dispute window stands still, and no result becomes final by itself. Traders can still cancel orders.',
    submitLabel: `${label} market`,
    done: halted ? 'Market resumed' : 'Market halted',
    isSevere: !halted,
    send: (reason) =>
      api.call(`POST /api/operator/markets/:marketId/${verb}`, { marketId, reason }),
  };
}

export function removeClarificationAction(
  marketId: string,
  { text, createdAt }: MarketView['clarifications'][number],
): Action {
  return {
    label: 'Remove',
    title: 'Remove this clarification',
    subject: text,
    effect: 'It leaves the rules, and holders are told. The list of changes keeps its text.',
    submitLabel: 'Remove clarification',
    done: 'Clarification removed',
    isSevere: true,
    audience: 'Everyone can read it, with your handle.',
    send: (reason) =>
      api.call('POST /api/operator/markets/:marketId/remove-clarification', {
        marketId,
        createdAt,
        reason,
      }),
  };
}
