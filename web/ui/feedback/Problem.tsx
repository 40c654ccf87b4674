import { Flex, useSlotRecipe } from '@chakra-ui/react';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

interface ProblemProps {
  children: string | undefined;
  /** When no one control is at fault, a form leads to the message itself. */
  takesFocus?: boolean;
}

/** A field's message, for a group of controls that no one FormField covers. */
export function Problem({ children, takesFocus }: ProblemProps): ReactNode {
  const styles = useSlotRecipe({ key: 'field' })();
  if (!children) return null;
  return (
    <Flex
      role="alert"
      tabIndex={takesFocus ? -1 : undefined}
      css={styles.errorText}
      _icon={{ flexShrink: 0 }}
    >
      <CircleAlert size={16} />
      {children}
    </Flex>
  );
}
