import { Badge, Box, chakra, Flex, Heading, Span, Stack } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OpenApiDocument } from '#shared/openapi';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { CodeBlock } from '../../../ui/text/CodeBlock.tsx';
import { Fields } from './Fields.tsx';
import { Markdown } from './Markdown.tsx';
import { curlFor, schemaIn, shapesOf, typeOf, type Call } from './model.ts';

interface CallProps {
  call: Call;
  named: OpenApiDocument['components']['schemas'];
}

const PALETTES: Partial<Record<string, string>> = { GET: 'gray', DELETE: 'no' };

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box>
      <Heading as="h3" size="sm" mb="1.5">
        {title}
      </Heading>
      {children}
    </Box>
  );
}

function CallDetails({ call, named }: CallProps): ReactNode {
  const body = schemaIn(call.requestBody);
  const curl = curlFor(call, location.origin);
  const responses = Object.entries(call.responses);
  const errors = responses.flatMap(([status, response]) => ('$ref' in response ? status : []));
  return (
    <Stack gap="4" pb="5">
      <Markdown>{call.description}</Markdown>
      <Box position="relative">
        <CodeBlock pe="12" wordBreak="break-all">
          {curl}
        </CodeBlock>
        <CopyButton
          iconOnly
          value={curl}
          label="Copy the command"
          position="absolute"
          top="0.5"
          insetEnd="0.5"
        />
      </Box>
      {call.parameters.length > 0 && (
        <Part title="Parameters">
          <Fields shapes={[call.parameters]} named={named} />
        </Part>
      )}
      {body && (
        <Part title="Body">
          <Fields shapes={shapesOf(body, named)} named={named} />
        </Part>
      )}
      {responses.map(([status, response]) => {
        if ('$ref' in response) return null;
        const schema = schemaIn(response);
        const kind = schema ? typeOf(schema) : Object.keys(response.content ?? {})[0];
        return (
          <Part key={status} title={`Answer ${status}`}>
            <Markdown mb="1.5">
              {kind ? `${response.description}: \`${kind}\`` : response.description}
            </Markdown>
            {schema && <Fields shapes={shapesOf(schema, named)} named={named} />}
          </Part>
        );
      })}
      <Markdown>{`**Errors:** ${errors.join(', ')}`}</Markdown>
    </Stack>
  );
}

/** One line, which opens. The details of a hundred calls are not drawn until they are wanted. */
export function CallEntry({ call, named }: CallProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <chakra.details
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      borderTopWidth="1px"
    >
      <chakra.summary display="flex" alignItems="start" gap="3" py="2.5" cursor="pointer">
        <Badge
          colorPalette={PALETTES[call.method] ?? 'brand'}
          flexShrink="0"
          justifyContent="center"
          w="16"
        >
          {call.method}
        </Badge>
        <Box flex="1" minW="0">
          <Span fontFamily="mono" fontSize="sm" overflowWrap="anywhere">
            {call.path}
          </Span>
          <Markdown>{call.summary}</Markdown>
        </Box>
        <Flex color="fg.muted" rotate={isOpen ? '180deg' : undefined}>
          <ChevronDown size={18} />
        </Flex>
      </chakra.summary>
      {isOpen && <CallDetails call={call} named={named} />}
    </chakra.details>
  );
}
