import { Box, Button, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { consolePath } from '#shared/operator-queues';
import { GROUPS, SECTIONS, type Section } from './sections.ts';
import { WaitingCount } from './WaitingCount.tsx';

interface GroupProps {
  name: Section['group'];
  current: Section;
  onChoose: () => void;
}

function Group({ name, current, onChoose }: GroupProps): ReactNode {
  const labelId = useId();
  const sections = SECTIONS.filter(({ group }) => group === name);
  if (sections.length === 0) return null;
  return (
    <Box role="group" aria-labelledby={labelId}>
      <Text id={labelId} px="3" mb="1" fontSize="xs" fontWeight="semibold" color="fg.muted">
        {name}
      </Text>
      <Grid templateColumns={{ base: '1fr 1fr', md: 'repeat(4, 1fr)', lg: '1fr' }} gap="0.5">
        {sections.map(({ tab, label, Icon }) => (
          <Flex
            key={tab}
            asChild
            align="center"
            gap="2.5"
            px="3"
            minH={{ base: '11', lg: '9' }}
            borderRadius="control"
            fontSize="sm"
            fontWeight="medium"
            _hover={{ bg: 'bg.muted' }}
            _currentPage={{ bg: 'brand.subtle', color: 'brand.fg' }}
          >
            <Link
              to={consolePath(tab)}
              aria-current={tab === current.tab ? 'page' : undefined}
              onClick={onChoose}
            >
              <Icon size={16} />
              {label} <WaitingCount tab={tab} ms="auto" />
            </Link>
          </Flex>
        ))}
      </Grid>
    </Box>
  );
}

/** A column beside the section. On a narrow screen it folds into one row, which names the section. */
export function ConsoleNav({ current }: { current: Section }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const listId = useId();
  return (
    <Box
      as="nav"
      aria-label="Console"
      borderWidth={{ base: '1px', lg: '0' }}
      borderRadius="panel"
      bg={{ base: 'bg.panel', lg: 'transparent' }}
    >
      <Button
        hideFrom="lg"
        variant="plain"
        w="full"
        h="12"
        px="4"
        color="fg"
        _hover={{ textDecoration: 'none' }}
        aria-expanded={isOpen}
        aria-controls={listId}
        onClick={() => setIsOpen(!isOpen)}
      >
        <current.Icon />
        {current.label}{' '}
        <Span ms="auto" fontWeight="normal" color="fg.muted">
          All sections
        </Span>{' '}
        <WaitingCount />
        {isOpen ? <ChevronUp /> : <ChevronDown />}
      </Button>
      <Stack
        id={listId}
        display={{ base: isOpen ? 'flex' : 'none', lg: 'flex' }}
        gap="4"
        p={{ base: '2', lg: '0' }}
      >
        {GROUPS.map((name) => (
          <Group key={name} name={name} current={current} onChoose={() => setIsOpen(false)} />
        ))}
      </Stack>
    </Box>
  );
}
