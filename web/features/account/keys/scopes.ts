import type { KeyScope } from '#shared/accounts/keys';

export const SCOPES: Record<KeyScope, { label: string; meaning: string }> = {
  read: { label: 'Read only', meaning: 'Sees your balance, positions, orders and history.' },
  trade: {
    label: 'Read and trade',
    meaning: 'Also places and cancels orders. Whoever holds it can lose your whole balance.',
  },
  create: {
    label: 'Create markets',
    meaning:
      'Reads, and opens markets with your cash. Whoever holds it can lose its limit every day.',
  },
};
