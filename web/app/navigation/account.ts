import type { UserView } from '#shared/views';
import { useLogOut } from '../../data/session/session.ts';
import { explainError } from '../../ui/feedback/explainError.ts';
import { toast } from '../../ui/feedback/toast.ts';

export function userLabel({ firstName, email }: UserView): string {
  return firstName || email || 'User';
}

export function useSignOut(): () => void {
  const { mutateAsync } = useLogOut();
  // Not `mutate`: its callbacks are dropped when the menu that called it closes.
  return () => {
    mutateAsync().catch((error: unknown) => {
      toast.error({ title: 'Unable to sign out', description: explainError(error) });
    });
  };
}
