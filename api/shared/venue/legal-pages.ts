export const LEGAL_PAGES = ['terms', 'privacy', 'risk'] as const;
export type LegalPageName = (typeof LEGAL_PAGES)[number];

export const LEGAL_TITLES: Record<LegalPageName, string> = {
  terms: 'Terms',
  privacy: 'Privacy',
  risk: 'Risks',
};

/** In characters. A request's body has room for so many in any alphabet. */
export const MAX_LEGAL_PAGE_LENGTH = 60_000;
