import { Flex, Text, type FlexProps } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface EmptyStateProps extends FlexProps {
  title: string;
  /** `h1` when this is all that the page shows. */
  titleAs?: 'p' | 'h1' | 'h2' | 'h3';
  description?: ReactNode;
  icon?: LucideIcon;
}

/** Its children are the ways onward, such as a button. */
export function EmptyState(props: EmptyStateProps): ReactNode {
  const { title, titleAs = 'p', description, icon: Icon, children, ...rest } = props;
  return (
    <Flex
      direction="column"
      align="center"
      px="4"
      py="12"
      textAlign="center"
      fontVariantNumeric="normal"
      overflowWrap="anywhere"
      {...rest}
    >
      {Icon && (
        <Flex p="3" mb="4" borderRadius="panel" bg="bg.muted" color="fg.muted">
          <Icon size={24} strokeWidth={1.75} />
        </Flex>
      )}
      <Text as={titleAs} textStyle={titleAs === 'h1' ? '2xl' : 'md'} fontWeight="semibold">
        {title}
      </Text>
      {description && (
        <Text maxW="sm" mt="1" textStyle="sm" color="fg.muted">
          {description}
        </Text>
      )}
      {children && (
        <Flex wrap="wrap" justify="center" gap="3" mt="5">
          {children}
        </Flex>
      )}
    </Flex>
  );
}
