import { useRef, useState, type RefObject } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { MarketView } from '#shared/views';
import { useOnHandOver, useOrderPath } from '../../chain/handOver.ts';
import { useReadWording } from '../../data/queries/wording.ts';
import { useIsPhone } from '../../ui/hooks/useIsPhone.ts';
import { draftFromLink, LINK_FIELDS, linkTo, revise, type Draft } from './order/draft.ts';

/** Lives in the page, so that the draft outlasts the phone's sheet and a login. */
export interface Ticket {
  market: MarketView;
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
  /** Edits it and brings it to the trader: the sheet opens, or its size field takes the focus. */
  open: (change: Partial<Draft>) => void;
  close: () => void;
  isOpen: boolean;
  sizeField: RefObject<HTMLInputElement | null>;
}

export function useTicket(market: MarketView): Ticket {
  const [link, setLink] = useSearchParams();
  const isLinked = LINK_FIELDS.some((name) => link.has(name));
  const asked = JSON.stringify(LINK_FIELDS.map((name) => link.get(name)));
  const [followed, setFollowed] = useState(asked);
  const [draft, setDraft] = useState(() => draftFromLink(market, link));
  const [isOpen, setOpen] = useState(isLinked);
  const sizeField = useRef<HTMLInputElement>(null);
  const isPhone = useIsPhone();
  // The page has shown the wording, though a phone's form opens only later.
  useReadWording(market);

  if (asked !== followed) {
    setFollowed(asked);
    if (isLinked) {
      setDraft(draftFromLink(market, link));
      setOpen(true);
    }
  }

  const edit = (change: Partial<Draft>): void =>
    setDraft((before) => revise(market, before, change));

  function open(change: Partial<Draft>): void {
    edit(change);
    if (isPhone) setOpen(true);
    else requestAnimationFrame(() => sizeField.current?.focus());
  }

  function close(): void {
    setOpen(false);
    // Else a reload would fill in the same order again.
    const others = [...link].filter(([name]) => !LINK_FIELDS.includes(name));
    if (isLinked) setLink(others, { replace: true });
  }

  useOrderPath(draft.amount || draft.shares ? linkTo(market.id, draft) : null);
  // The order goes on in Phantom, and must not be placed here as well.
  useOnHandOver(() => {
    edit({ amount: '', shares: '' });
    close();
  });

  return { market, draft, edit, open, close, isOpen, sizeField };
}
