import type { Relation } from '#shared/community';

interface Words {
  begin: string;
  end: string;
  /** Heads the list of those to whom it holds. */
  state: string;
  meaning: string;
}

export const RELATION_WORDS: Record<Relation, Words> = {
  follow: {
    begin: 'Follow',
    end: 'Unfollow',
    state: 'Following',
    meaning: 'Their new markets, their comments and any trades that they show come to your feed.',
  },
  mute: {
    begin: 'Mute',
    end: 'Unmute',
    state: 'Muted',
    meaning:
      'Their comments are folded away for you, their replies send you no notice, and you stop following them. They are not told.',
  },
  block: {
    begin: 'Block',
    end: 'Unblock',
    state: 'Blocked',
    meaning:
      'As a mute, and neither of you can follow, like or reply to the other. They can still trade, comment and dispute in your markets, and answer you there.',
  },
};
