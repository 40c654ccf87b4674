import { Flex, useSlotRecipe } from '@chakra-ui/react';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** A field's message, for a group of controls that no one FormField covers. */
export function Problem({ children }: { children: string | undefined }): ReactNode {
  const styles = useSlotRecipe({ key: 'field' })();
  if (!children) return null;
  return (
    <Flex role="alert" css={styles.errorText} _icon={{ flexShrink: 0 }}>
      <CircleAlert size={16} />
      {children}
    </Flex>
  );
}
