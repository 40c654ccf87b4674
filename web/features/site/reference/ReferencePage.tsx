import { Box, Button, Flex, Span, Stack } from '@chakra-ui/react';
import { FileJson, KeyRound, SearchX } from 'lucide-react';
import { useDeferredValue, useState, type ReactNode } from 'react';
import type { OpenApiDocument } from '#shared/openapi';
import { useData } from '../../../data/cache/useData.ts';
import { apiReferenceQuery } from '../../../data/queries/apiKeys.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { SearchField } from '../../../ui/forms/SearchField.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { PageHeading } from '../../../ui/layout/PageHeading.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { CallEntry } from './CallEntry.tsx';
import { Fields } from './Fields.tsx';
import { Markdown } from './Markdown.tsx';
import { callsOf, shapesOf } from './model.ts';

function Errors({ components }: Pick<OpenApiDocument, 'components'>): ReactNode {
  return (
    <Panel title="Errors">
      <Fields shapes={shapesOf(components.schemas.Error ?? {}, {})} named={{}} />
      <Box as="ul" mt="3">
        {Object.entries(components.responses).map(([name, { description }]) => (
          <Flex as="li" key={name} gap="3" py="2" borderTopWidth="1px">
            <Span fontFamily="mono" fontSize="sm" fontWeight="medium">
              {name.replace(/\D/g, '')}
            </Span>
            <Markdown>{description}</Markdown>
          </Flex>
        ))}
      </Box>
    </Panel>
  );
}

function Reference({ document }: { document: OpenApiDocument }): ReactNode {
  const [search, setSearch] = useState('');
  const calls = callsOf(document, useDeferredValue(search));
  const sections = document.tags
    .map(({ name }) => ({ name, within: calls.filter(({ tags }) => tags.includes(name)) }))
    .filter(({ within }) => within.length > 0);
  return (
    <Stack gap="4">
      <SearchField
        label="Find a call"
        placeholder="Find a call, such as: cancel order"
        value={search}
        onChange={setSearch}
      />
      {search.trim() === '' && (
        <Panel title="Conventions">
          <Markdown>{document.info.description}</Markdown>
        </Panel>
      )}
      {sections.length === 0 && (
        <EmptyState icon={SearchX} title="No call matches" description="Try fewer words." />
      )}
      {sections.map(({ name, within }) => (
        <Panel key={name} title={name} pb="1">
          {within.map((call) => (
            <CallEntry key={call.operationId} call={call} named={document.components.schemas} />
          ))}
        </Panel>
      ))}
      <Errors components={document.components} />
    </Stack>
  );
}

export function ReferencePage(): ReactNode {
  const query = useData(apiReferenceQuery);
  return (
    <Page title="API reference" maxW="4xl">
      <PageHeading title="API reference" lead="Every call that this server takes.">
        <Flex gap="2">
          <Button asChild size="sm" variant="outline">
            <a href="/api/openapi.json" download="hunch-openapi.json">
              <FileJson /> OpenAPI 3.1
            </a>
          </Button>
          <LinkButton to={settingsPath('keys')} size="sm">
            <KeyRound /> Get a key
          </LinkButton>
        </Flex>
      </PageHeading>
      <Loaded query={query} what="the API reference" rows={6} rowHeight="20">
        {(document) => <Reference document={document} />}
      </Loaded>
    </Page>
  );
}
