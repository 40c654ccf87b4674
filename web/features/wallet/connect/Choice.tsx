import { Box, Button, chakra, Flex, Span, Spinner, type ButtonProps } from '@chakra-ui/react';
import { ChevronRight, FlaskConical, Ghost, Smartphone, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Wallet, WalletKind } from '../../../chain/wallet.ts';

const ICONS: Partial<Record<WalletKind, LucideIcon>> = {
  phantom: Ghost,
  practice: FlaskConical,
  mobile: Smartphone,
};

/** Only a picture that the wallet itself holds: the page may fetch none from elsewhere. */
export function WalletIcon({ kind, icon }: Pick<Wallet, 'kind' | 'icon'>): ReactNode {
  if (!ICONS[kind] && icon?.startsWith('data:image/')) {
    return <chakra.img src={icon} alt="" boxSize="10" borderRadius="control" />;
  }
  return <ChoiceIcon icon={ICONS[kind] ?? Smartphone} />;
}

export function ChoiceIcon({ icon: Icon }: { icon: LucideIcon }): ReactNode {
  return (
    <Flex as="span" p="2.5" borderRadius="control" bg="brand.subtle" color="brand.fg" fontSize="md">
      <Icon size="1.25em" />
    </Flex>
  );
}

const LOOK: ButtonProps = {
  variant: 'outline',
  w: 'full',
  h: 'auto',
  p: '2.5',
  gap: '3',
  borderRadius: 'panel',
  whiteSpace: 'normal',
  textAlign: 'start',
};

interface ChoiceProps {
  picture: ReactNode;
  name: string;
  hint: string;
  isAsking?: boolean;
  /** Makes it a link. */
  href?: string;
  onClick: () => void;
}

/** One way to pay. */
export function Choice({ picture, name, hint, isAsking, href, onClick }: ChoiceProps): ReactNode {
  const content = (
    <>
      {picture}
      <Box as="span" flex="1" minW="0" color="fg" fontVariantNumeric="normal">
        {name}{' '}
        <Span display="block" textStyle="xs" fontWeight="normal" color="fg.muted">
          {isAsking ? 'Connecting...' : hint}
        </Span>
      </Box>
      {isAsking ? <Spinner size="sm" /> : <ChevronRight />}
    </>
  );
  return (
    <Button {...LOOK} asChild={href !== undefined} onClick={onClick}>
      {href === undefined ? content : <a href={href}>{content}</a>}
    </Button>
  );
}
