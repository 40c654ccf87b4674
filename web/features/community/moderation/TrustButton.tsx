import type { ButtonProps } from '@chakra-ui/react';
import { ShieldCheck, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../../data/cache/useData.ts';
import { creatorRecordQuery, setTrusted } from '../../../data/queries/resolution.ts';
import { useUser } from '../../../data/session/session.ts';
import type { Action } from './action.ts';
import { ActionButton } from './ActionButton.tsx';

function trustAction(handle: string, isTrusted: boolean): Action {
  const label = isTrusted ? 'Stop trusting creator' : 'Trust creator';
  return {
    label,
    title: label,
    subject: `@${handle}`,
    effect: isTrusted
      ? 'Their proposals, those that stand too, need the holders’ acceptance or an operator again.'
      : 'From now on their results pay after the dispute window unless a holder disputes, with no acceptance and no operator. A wrong one takes the money of anyone who is not watching.',
    submitLabel: label,
    done: isTrusted ? 'The creator is no longer trusted' : 'The creator is trusted',
    send: (reason) => setTrusted(handle, !isTrusted, reason),
  };
}

/** For operators. Another operator needs no mark, since their results are rulings. */
export function TrustButton({ handle, ...rest }: ButtonProps & { handle: string }): ReactNode {
  const isOperator = useUser()?.role === 'operator';
  const { data: record } = useData(creatorRecordQuery, { handle });
  if (!isOperator || !record || record.isOperator) return null;
  return (
    <ActionButton action={trustAction(handle, record.trusted)} {...rest}>
      {record.trusted ? <ShieldOff /> : <ShieldCheck />}
    </ActionButton>
  );
}
