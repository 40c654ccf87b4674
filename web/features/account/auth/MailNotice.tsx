import { useEffect, type ReactNode } from 'react';
import { useSite } from '../../../data/queries/site.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { venueName } from '../../../venue/look.ts';

/** A send fails only after its request has been answered. */
const RECHECK_MS = 5_000;

/** Says what becomes of a link where mail is failing, or none is sent. */
export function MailNotice(): ReactNode {
  const { data: site, refetch } = useSite();
  const mail = site?.mail;
  useEffect(() => {
    if (mail !== 'smtp') return undefined;
    const timer = setInterval(() => document.hidden || void refetch(), RECHECK_MS);
    return () => clearInterval(timer);
  }, [mail, refetch]);

  if (site?.mailDelayed) {
    return (
      <Notice status="warning" title="Email is delayed">
        {venueName()} cannot send email right now, and keeps trying. If a link has not come before
        it expires, ask for a new one.
      </Notice>
    );
  }
  if (mail !== 'off' && mail !== 'printed') return null;
  return (
    <Notice status={mail === 'off' ? 'warning' : 'info'} title="Mail is not set up">
      {mail === 'off'
        ? 'This site cannot send links to verify an address or reset a password. Ask whoever runs it.'
        : "In practice mode, links are printed in the server's terminal."}
    </Notice>
  );
}
