import { chakra, type HTMLChakraProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { hasOwnMark, initialOf, type Look } from '#shared/venue/look';
import { useLook } from '../../venue/useLook.ts';

interface LogoProps extends Pick<HTMLChakraProps<'span'>, 'css'> {
  markOnly?: boolean;
}

/** A price line with a hunch in it, and a dot where it is heading. */
function StandardLogo({ markOnly, name, css }: LogoProps & { name: string }): ReactNode {
  return (
    <chakra.svg
      role="img"
      aria-label={name}
      viewBox={`0 0 ${markOnly ? 32 : 119} 32`}
      h="7"
      flexShrink="0"
      css={css}
    >
      <chakra.path
        d="M9 0h14a9 9 0 0 1 9 9v14a9 9 0 0 1-9 9H9a9 9 0 0 1-9-9V9a9 9 0 0 1 9-9"
        fill="brand.solid"
      />
      <chakra.g color="brand.contrast">
        <circle cx="23.5" cy="9.5" r="2.5" fill="currentColor" />
        <path
          d="M6.5 22c3 0 2.5-8 6-8 3 0 2.3 6 5.2 6 1.8 0 2.7-2.4 3.7-5"
          fill="none"
          stroke="currentColor"
          strokeWidth="3"
          strokeLinecap="round"
        />
      </chakra.g>
      {!markOnly && (
        <path
          d="M43 6v18m0-7a5 5 0 0 1 10 0v7M59 12v7a5 5 0 0 0 10 0v-7M75 24v-7a5 5 0 0 1 10 0v7M100.8 13.8a6 6 0 1 0 0 8.4M106.5 6v18m0-7a5 5 0 0 1 10 0v7"
          fill="none"
          stroke="currentColor"
          strokeWidth="3.3"
          strokeLinecap="round"
        />
      )}
    </chakra.svg>
  );
}

const MARK = { boxSize: '7', flexShrink: 0, borderRadius: 'lg' };

function OwnLogo({ markOnly, look, css }: LogoProps & { look: Look }): ReactNode {
  const { name, logoUrl } = look;
  return (
    <chakra.span
      role="img"
      aria-label={name}
      display="flex"
      alignItems="center"
      gap="2"
      minW="0"
      fontSize={{ base: 'md', md: 'lg' }}
      lineHeight="1.1"
      fontWeight="bold"
      letterSpacing="tight"
      css={css}
    >
      {logoUrl ? (
        <chakra.img src={logoUrl} alt="" objectFit="contain" {...MARK} />
      ) : (
        <chakra.span
          bg="brand.solid"
          color="brand.contrast"
          fontSize="md"
          lineHeight="1.75rem"
          textAlign="center"
          {...MARK}
        >
          {initialOf(name)}
        </chakra.span>
      )}
      {!markOnly && (
        <chakra.span lineClamp={2} overflowWrap="anywhere">
          {name}
        </chakra.span>
      )}
    </chakra.span>
  );
}

/** The venue's mark, and its name beside it. */
export function Logo(props: LogoProps): ReactNode {
  const look = useLook();
  return hasOwnMark(look) ? (
    <OwnLogo look={look} {...props} />
  ) : (
    <StandardLogo name={look.name} {...props} />
  );
}
