import { chakra, type HTMLChakraProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface LogoProps extends HTMLChakraProps<'svg'> {
  markOnly?: boolean;
}

/** A price line with a hunch in it, and a dot where it is heading. Size it with `h`. */
export function Logo({ markOnly = false, ...rest }: LogoProps): ReactNode {
  return (
    <chakra.svg
      role="img"
      aria-label="Hunch"
      viewBox={`0 0 ${markOnly ? 32 : 119} 32`}
      h="7"
      flexShrink="0"
      {...rest}
    >
      <chakra.path
        d="M9 0h14a9 9 0 0 1 9 9v14a9 9 0 0 1-9 9H9a9 9 0 0 1-9-9V9a9 9 0 0 1 9-9"
        fill="brand.solid"
      />
      <circle cx="23.5" cy="9.5" r="2.5" fill="#fff" />
      <g fill="none" strokeLinecap="round">
        <path
          d="M6.5 22c3 0 2.5-8 6-8 3 0 2.3 6 5.2 6 1.8 0 2.7-2.4 3.7-5"
          stroke="#fff"
          strokeWidth="3"
        />
        {!markOnly && (
          <path
            d="M43 6v18m0-7a5 5 0 0 1 10 0v7M59 12v7a5 5 0 0 0 10 0v-7M75 24v-7a5 5 0 0 1 10 0v7M100.8 13.8a6 6 0 1 0 0 8.4M106.5 6v18m0-7a5 5 0 0 1 10 0v7"
            stroke="currentColor"
            strokeWidth="3.3"
          />
        )}
      </g>
    </chakra.svg>
  );
}
