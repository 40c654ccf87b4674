import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Relation } from '#shared/community';
import { usePagedData } from '../../../data/cache/useData.ts';
import { relationsQuery } from '../../../data/queries/people.ts';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { RelationButton } from './RelationButton.tsx';
import { RELATION_WORDS } from './relationWords.ts';
import { TraderLink } from './TraderLink.tsx';

export function RelationList({ kind }: { kind: Relation }): ReactNode {
  const { state, meaning } = RELATION_WORDS[kind];
  const list = usePagedData(relationsQuery, { kind });
  return (
    <Panel as="section" aria-label={state} title={state}>
      <Prose mb="3">{meaning}</Prose>
      <Loaded query={list} what="the list" rows={1} rowHeight="5">
        {(people) =>
          people.length === 0 ? (
            <Text textStyle="sm">Nobody. You can {kind} a trader from their profile.</Text>
          ) : (
            <Rows>
              {people.map(({ id, handle, demo }) => (
                <Row key={id} name={<TraderLink handle={handle} demo={demo} />}>
                  <RelationButton handle={handle} kind={kind} holds />
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore list={list}>Show more</ShowMore>
    </Panel>
  );
}
