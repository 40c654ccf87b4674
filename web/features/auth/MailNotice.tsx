import type { ReactNode } from 'react';
import { useSite } from '../../data/site.ts';
import { Notice } from '../../ui/Notice.tsx';

/** Says what becomes of a link where no mail is sent. */
export function MailNotice(): ReactNode {
  const mail = useSite().data?.mail;
  if (mail !== 'off' && mail !== 'printed') return null;
  return (
    <Notice status={mail === 'off' ? 'warning' : 'info'} title="Mail is not set up">
      {mail === 'off'
        ? 'This site cannot send links to verify an address or reset a password. Ask whoever runs it.'
        : 'In practice mode, links are printed in the terminal where Hunch runs.'}
    </Notice>
  );
}
